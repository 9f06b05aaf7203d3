//! Where the shell stands and what its variables hold, and so which file a word names.

use std::collections::{BTreeMap, HashMap};

use super::outline::{Piece, Word};
use super::{PLUGIN_ROOT, PROJECT_DIR};

/// Stands for the project folder at the start of a resolved path.
const ROOT: &str = "\0";
const MAX_PATH_BYTES: usize = 4096;

#[derive(Clone)]
pub(super) struct Folder {
    /// The best guess, for finding scripts.
    pub path: Option<String>,
    /// Whether it may be any other than the project's. A `cd` back may be skipped, so this stays.
    pub moved: bool,
}

impl Folder {
    pub fn project() -> Self {
        Self { path: Some(ROOT.to_owned()), moved: false }
    }

    pub fn is_project(&self) -> bool {
        self.path.as_deref() == Some(ROOT)
    }
}

/// What a command can name its files by, apart from the project variable.
#[derive(Default)]
pub(crate) struct Surroundings<'t> {
    /// The project's absolute path.
    pub project: Option<&'t str>,
    /// `HOME`, the plugin's folder and the settings' `env`.
    pub variables: HashMap<&'t str, &'t str>,
}

pub(super) struct Location<'t> {
    pub folder: Folder,
    pub around: &'t Surroundings<'t>,
    values: BTreeMap<&'t str, Option<String>>,
}

impl<'t> Location<'t> {
    pub fn new(folder: Folder, around: &'t Surroundings<'t>) -> Self {
        Self { folder, around, values: BTreeMap::new() }
    }

    /// With no word, the folder is not known.
    pub fn enter(&mut self, folder: Option<&Word>) {
        self.folder.path = folder.and_then(|word| self.locate(after_option(&word.pieces)));
        self.folder.moved |= !self.folder.is_project();
    }

    pub fn assign(&mut self, name: &'t str, value: &Word) {
        self.values.insert(name, self.resolve(&value.pieces));
    }

    /// A variable's value, with `.` for the project folder.
    pub fn value(&self, name: &str) -> Option<String> {
        let assigned = self.values.get(name).map(Option::as_deref);
        Some(assigned.unwrap_or(self.around.variables.get(name).copied())?.replace(ROOT, "."))
    }

    /// The path from the project folder, for a word whose text is enough to tell.
    pub fn in_project(&self, word: &Word) -> Option<String> {
        if matches!(word.pieces.first(), Some(Piece::Variable(variable)) if variable.name == PLUGIN_ROOT) {
            return self.resolve(&word.pieces);
        }
        let path = self.locate(after_option(&word.pieces))?;
        Some(path.strip_prefix(ROOT)?.strip_prefix('/')?.to_owned())
    }

    fn locate(&self, pieces: &[Piece]) -> Option<String> {
        let mut path = self.resolve(pieces).filter(|path| !path.is_empty())?;
        if let Some((_, value)) = path.split_once('=').filter(|_| path.starts_with("--")) {
            path = value.to_owned();
        }
        if let Some(below_home) = path.strip_prefix('~') {
            path = [self.around.variables.get("HOME")?, below_home].concat();
        }
        if path.starts_with('/') {
            let inside =
                path.strip_prefix(self.around.project?).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
            path = [ROOT, inside].concat();
        }
        if !path.starts_with(ROOT) {
            path = [self.folder.path.as_deref()?, "/", &path].concat();
        }
        if path.contains("/./") || path.contains("//") || path.ends_with(['.', '/']) {
            path = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
        }
        Some(path)
    }

    fn resolve(&self, pieces: &[Piece]) -> Option<String> {
        let mut value = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(text) => value.push_str(text),
                Piece::Variable(variable) if variable.name == PROJECT_DIR => value.push_str(ROOT),
                Piece::Variable(variable) if variable.name == "PWD" => value.push_str(self.folder.path.as_ref()?),
                Piece::Variable(variable) => match self.values.get(variable.name) {
                    Some(assigned) => value.push_str(assigned.as_ref()?),
                    None => match self.around.variables.get(variable.name) {
                        Some(given) => value.push_str(given),
                        None if variable.fallback.is_empty() => return None,
                        None => value.push_str(&self.resolve(&variable.fallback)?),
                    },
                },
                Piece::Output("$(pwd)" | "`pwd`") => value.push_str(self.folder.path.as_ref()?),
                Piece::Output(_) | Piece::Arithmetic | Piece::Computed => return None,
            }
        }
        // A value that is doubled again and again must not grow without bound.
        (value.len() <= MAX_PATH_BYTES).then_some(value)
    }
}

/// The value in `--option=$VALUE`, or the whole word.
pub(super) fn after_option<'p, 'a>(pieces: &'p [Piece<'a>]) -> &'p [Piece<'a>] {
    match pieces {
        [Piece::Text(option), value @ ..] if option.starts_with("--") && option.find('=') == Some(option.len() - 1) => {
            value
        }
        _ => pieces,
    }
}
