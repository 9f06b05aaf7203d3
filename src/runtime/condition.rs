//! Claude Code's `if`: one permission rule that narrows a hook to some steps.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use super::dialect::{Dialect, is_bare_server};
use super::project::Project;
use super::wildcard::{Glob, Token};
use crate::shell::{Form, Outline, Piece, Step, Word, behind_wrapper};

pub(super) const MAX_RULE_BYTES: usize = 4096;
const MAX_WRAPPERS: usize = 8;
/// A longer value counts as unknown, so that repeated expansion cannot grow without bound.
const MAX_VALUE_BYTES: usize = 256;

#[derive(Debug)]
pub(crate) struct Condition {
    pub tool: String,
    pub test: Test,
}

#[derive(Debug)]
pub(crate) enum Test {
    Always,
    /// Some call in the shell command matches one of these.
    Command(Vec<Glob>),
    Path(PathRule),
    /// The `pattern` of a search matches one of these.
    Search(Vec<Glob>),
}

#[derive(Debug)]
pub(crate) struct PathRule {
    pub field: &'static str,
    pub base: Base,
    /// For the lowercase path from the base, or for one of its folders.
    pub glob: Glob,
    pub folders_only: bool,
    /// For the whole absolute path: a rule that starts with `*` is tried this way too.
    pub loose: Option<Glob>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Base {
    Project,
    Home,
    FileSystem,
}

impl Base {
    pub fn folder(self, project: &Project) -> Option<&Path> {
        match self {
            Self::Project => Some(project.root()),
            Self::Home => project.user().home(),
            Self::FileSystem => project.root().ancestors().last(),
        }
    }
}

impl Condition {
    /// `None` for a rule that no step can match.
    pub fn parse(rule: &str) -> Option<Self> {
        let (tool, specifier) = match rule.split_once('(') {
            Some((tool, rest)) => (tool, rest.strip_suffix(')')?),
            None => (rule, ""),
        };
        let is_tool =
            !tool.is_empty() && tool.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        let is_lowercase = !tool.starts_with("mcp__") && tool.starts_with(|first: char| first.is_lowercase());
        if !is_tool || is_bare_server(tool) || is_lowercase || rule.len() > MAX_RULE_BYTES {
            return None;
        }
        let test = match (tool, specifier) {
            (_, "" | "*") => Test::Always,
            ("Bash" | "PowerShell", _) => {
                Test::Command(with_optional_arguments(specifier.strip_suffix(":*").map_or_else(
                    || Some(specifier.to_owned()),
                    |prefix| (!prefix.contains('*')).then(|| format!("{prefix} *")),
                )?)?)
            }
            ("Edit" | "MultiEdit" | "Read" | "Write", _) => Test::Path(PathRule::parse("file_path", specifier)?),
            ("NotebookEdit", _) => Test::Path(PathRule::parse("notebook_path", specifier)?),
            ("Glob" | "Grep", _) => Test::Search(with_optional_arguments(specifier.to_owned())?),
            _ => return None,
        };
        let (alias, name) = Dialect::Claude.rules().tool_alias;
        Some(Self { tool: if tool == alias { name } else { tool }.to_owned(), test })
    }

    pub fn holds(&self, tool: &str, input: &Value, project: &Project) -> bool {
        let field = |name: &str| input[name].as_str().unwrap_or_default();
        tool == self.tool
            && match &self.test {
                Test::Always => true,
                Test::Command(globs) => command_matches(globs, field("command")),
                Test::Search(globs) => globs.iter().any(|glob| glob.matches(field("pattern"))),
                Test::Path(rule) => rule.matches(&project.root().join(field(rule.field)), project),
            }
    }
}

/// A sole, final ` *` also matches nothing at all.
fn with_optional_arguments(specifier: String) -> Option<Vec<Glob>> {
    let specifier = specifier.split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = specifier.strip_suffix(" *").map(Glob::simple).filter(|bare| !bare.0.contains(&Token::Anything));
    (!specifier.is_empty()).then(|| [Glob::simple(&specifier)].into_iter().chain(bare).collect())
}

impl Glob {
    /// The program of a rule such as `git *` or `git*`, which says nothing about arguments.
    pub fn sole_program(&self) -> Option<String> {
        let (Token::Anything, before) = self.0.split_last()? else { return None };
        let name = Glob(before.to_vec()).example();
        (!before.contains(&Token::Anything) && !name.trim_end().contains(' ')).then(|| name.trim_end().to_owned())
    }
}

/// Where Claude Code cannot tell what a command will run, the rule counts as met.
fn command_matches(globs: &[Glob], command: &str) -> bool {
    let outline = Outline::of(command);
    if outline.form >= Form::Unparsed {
        return outline.form == Form::PastLimits || command.matches('\'').count().is_multiple_of(2);
    }
    let mut known = HashMap::from([("HOME", "~".to_owned())]);
    outline.is_intricate
        || outline.steps.iter().any(|step| match step {
            Step::Assign(name, value) => {
                let text = spell(value, &known).filter(|text| text.len() <= MAX_VALUE_BYTES);
                known.remove(name);
                let unknown = text.is_none();
                known.extend(text.map(|text| (*name, text)));
                unknown && !matches!(value.pieces[..], [Piece::Output(_)])
            }
            Step::Listed(_) => outline.text.contains('$'),
            Step::Read(file) | Step::Write(file) => spell(file, &known).is_none(),
            Step::Call(call) => {
                let as_written = outline.text.get(call.range.clone()).unwrap_or_default();
                globs.iter().any(|glob| glob.matches(as_written))
                    || std::iter::successors(Some(&call.words[..]), |words| behind_wrapper(words))
                        .enumerate()
                        .any(|(depth, words)| depth > MAX_WRAPPERS || call_matches(globs, words, &outline, &known))
            }
            _ => false,
        })
}

fn call_matches(globs: &[Glob], words: &[Word], outline: &Outline, known: &HashMap<&str, String>) -> bool {
    let mut argv = Vec::new();
    let mut has_unknown_argument = false;
    for word in words {
        let source = outline.text.get(word.range.clone()).unwrap_or_default();
        if source.contains("\\ ") && !source.contains(['"', '\''])
            || source.contains("\\\n")
            || source.starts_with("$'")
        {
            return true;
        }
        match (spell(word, known), &word.pieces[..]) {
            (Some(text), _) => argv.push(text),
            (None, _) if argv.is_empty() || argv[0] == "cd" => return true,
            (None, [Piece::Output(_)]) => has_unknown_argument = true,
            (None, [Piece::Variable(_)]) if !source.contains(['"', '{']) => has_unknown_argument = true,
            (None, _) => return true,
        }
    }
    let joined = argv.join(" ");
    has_unknown_argument && globs[0].sole_program().is_none() || globs.iter().any(|glob| glob.matches(&joined))
}

/// The word's text, if Claude Code holds it to be known.
fn spell(word: &Word, known: &HashMap<&str, String>) -> Option<String> {
    let spelled = word.pieces.iter().map(|piece| match piece {
        Piece::Text(text) => Some(&**text),
        Piece::Variable(variable) if word.pieces.len() > 1 && matches!(variable.name, "?" | "PATH") => Some("0"),
        Piece::Variable(variable) => known.get(variable.name).map(String::as_str),
        Piece::Output(source) => (word.pieces.len() > 1 || source.starts_with("$(cat <<'")).then_some(*source),
        Piece::Arithmetic => Some("0"),
        Piece::Computed => None,
    });
    spelled.collect()
}

impl PathRule {
    fn parse(field: &'static str, specifier: &str) -> Option<Self> {
        let trimmed = specifier.trim();
        let loose = trimmed.starts_with('*').then(|| Glob::simple(trimmed));
        let specifier = if loose.is_some() { trimmed } else { specifier.trim_end() };
        if specifier.is_empty() || specifier.starts_with(['!', ' ']) || specifier.starts_with("../") {
            return None;
        }
        let (base, pattern) = match (specifier.strip_prefix("//"), specifier.strip_prefix("~/")) {
            (Some(_), _) => (Base::FileSystem, &specifier[1..]),
            (_, Some(_)) => (Base::Home, &specifier[1..]),
            _ => (Base::Project, specifier.strip_prefix("./").unwrap_or(specifier)),
        };
        let name = pattern.strip_suffix('/').unwrap_or(pattern);
        let mut glob = Glob::path(&name.strip_prefix('/').unwrap_or(name).to_lowercase());
        if !name.contains('/') {
            glob.0.insert(0, Token::Folders);
        }
        Some(Self { field, base, glob, folders_only: pattern.ends_with('/'), loose })
    }

    /// Whether the pattern must match from the base on, and not just anywhere below it.
    pub fn is_anchored(&self) -> bool {
        self.glob.0.first() != Some(&Token::Folders)
    }

    fn matches(&self, file: &Path, project: &Project) -> bool {
        let with_slashes = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let base = self.base.folder(project);
        let below = base.and_then(|base| file.strip_prefix(base).ok()).map(|path| with_slashes(path).to_lowercase());
        self.loose.as_ref().is_some_and(|glob| glob.matches(&with_slashes(file)))
            || below.is_some_and(|path| {
                let mut inside = self.glob.clone();
                inside.0.extend([Token::Literal('/'), Token::Anything]);
                inside.matches(&path) || !self.folders_only && self.glob.matches(&path)
            })
    }
}
