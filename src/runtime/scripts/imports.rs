//! The project files that a script sources, imports or runs.
//!
//! Scripts build such paths from variables, so a file is found by the literal end of its path,
//! tried from the script's folder upwards. Finding one too many costs no more than an `export`.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::Path;

use super::script::CodeLine;
use crate::shell::Language;

/// Bounds the look-ups for a bundled or generated script.
const MAX_NAMES: usize = 256;
const JAVASCRIPT_ENDINGS: [&str; 9] = ["", ".js", ".ts", ".mjs", ".cjs", ".mts", ".tsx", "/index.js", "/index.ts"];

pub(super) fn find(root: &Path, path: &str, language: Language, lines: &[CodeLine]) -> Vec<String> {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut finder = Finder { root, folder, subfolders: OnceCell::new(), tried: HashSet::new(), found: Vec::new() };
    let mut open_import = None;
    for (_, line) in lines {
        let line = line.trim();
        if language == Language::Python {
            python_modules(line, &mut open_import).iter().for_each(|module| finder.python_module(module));
        }
        let only_prints =
            ["echo ", "printf ", "print(", "console.", "Write-"].iter().any(|start| line.starts_with(start));
        if only_prints && !line.contains(['|', '`']) && !line.contains("$(") {
            continue;
        }
        let runs_or_sources =
            language == Language::Shell && (line.contains(". ") || line.contains("source ") || line.contains("exec "));
        for word in line.split(|character: char| character.is_whitespace() || "\"'`(){}[];,=<>|&".contains(character)) {
            if language == Language::JavaScript && (word.starts_with("./") || word.starts_with("../")) {
                finder.javascript_module(word);
            } else if Language::of_file(word).is_some() || runs_or_sources && word.contains('/') && !word.ends_with('/')
            {
                finder.by_ending(word);
            }
        }
        // A name with spaces in it.
        let quoted =
            line.split(['"', '\'']).skip(1).filter(|text| text.contains(' ') && Language::of_file(text).is_some());
        quoted.for_each(|text| finder.by_ending(text.rsplit(')').next().unwrap_or(text)));
    }
    finder.found
}

/// Dotted names. `open` carries `from x import (` to the lines after it.
fn python_modules(line: &str, open: &mut Option<String>) -> Vec<String> {
    let names = |list: &str| -> Vec<String> {
        let items = list.split([',', ';']).map(|item| item.trim_matches([' ', '(', ')']));
        items.filter_map(|item| item.trim_start_matches("import ").split(' ').next()).map(str::to_owned).collect()
    };
    let statement = line
        .rsplit_once([';', ':'])
        .map(|(_, last)| last.trim())
        .filter(|last| last.starts_with("from ") || last.starts_with("import ") && !line.starts_with("import "));
    let line = statement.unwrap_or(line);
    let (package, list) = match (open.take(), line.strip_prefix("from ").and_then(|rest| rest.split_once(" import"))) {
        (Some(package), _) => (package, line),
        (_, Some((package, list))) => (package.trim().to_owned(), list),
        _ => return line.strip_prefix("import ").map(names).unwrap_or_default(),
    };
    let members =
        names(list).into_iter().map(|name| format!("{package}{}{name}", if package.ends_with('.') { "" } else { "." }));
    let modules = members.chain([package.clone()]).collect();
    *open = (!list.contains(')') && (list.contains('(') || !line.starts_with("from "))).then_some(package);
    modules
}

struct Finder<'a> {
    root: &'a Path,
    folder: &'a str,
    subfolders: OnceCell<Vec<String>>,
    tried: HashSet<String>,
    found: Vec<String>,
}

impl Finder<'_> {
    fn is_new(&mut self, name: &str) -> bool {
        self.tried.len() < MAX_NAMES && self.tried.insert(name.to_owned())
    }

    fn take(&mut self, base: &str, name: &str) -> bool {
        let path = join(base, name);
        let exists = self.root.join(&path).is_file();
        if exists && !self.found.contains(&path) {
            self.found.push(path);
        }
        exists
    }

    /// The script's folder, those above it in the project, then those right below it.
    fn bases(&self) -> Vec<String> {
        let above = std::iter::successors(Some(self.folder), |folder| {
            (!folder.is_empty()).then(|| folder.rsplit_once('/').map_or("", |(parent, _)| parent))
        });
        let below = self.subfolders.get_or_init(|| {
            let entries = std::fs::read_dir(self.root.join(self.folder)).into_iter().flatten().flatten();
            let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            let mut names: Vec<_> = folders
                .filter_map(|entry| entry.file_name().into_string().ok())
                .filter(|name| !name.starts_with('.'))
                .collect();
            names.sort();
            names
                .iter()
                .take(16)
                .map(|name| join(self.folder, name))
                .chain([join(self.folder, "../lib")].into_iter().filter(|path| !path.starts_with("..")))
                .collect()
        });
        above.map(str::to_owned).chain(below.iter().cloned()).collect()
    }

    fn by_ending(&mut self, word: &str) {
        let word = word.replace('\\', "/");
        let literal =
            word.rsplit_once('$').map_or(&*word, |(_, rest)| rest.split_once('/').map_or("", |(_, ending)| ending));
        let ending = literal.trim_start_matches('/');
        if !ending.is_empty() && !ending.contains('*') && self.is_new(ending) {
            self.bases().iter().any(|base| self.take(base, ending));
        }
    }

    fn javascript_module(&mut self, name: &str) {
        // TypeScript imports `./x.ts` as `./x.js`.
        let typescript = [(".js", ".ts"), (".mjs", ".mts")]
            .iter()
            .find_map(|(from, to)| Some(name.strip_suffix(from)?.to_owned() + to));
        let mut candidates = JAVASCRIPT_ENDINGS.iter().map(|ending| format!("{name}{ending}")).chain(typescript);
        let is_data = name.rsplit_once('.').is_some_and(|(_, ending)| ["json", "md", "txt", "log"].contains(&ending));
        if !is_data
            && self.is_new(name)
            && !candidates.any(|candidate| self.take(self.folder, &candidate))
            && Language::of_file(name).is_some()
        {
            self.take("", name);
        }
    }

    fn python_module(&mut self, module: &str) {
        const STANDARD: [&str; 12] = [
            "os",
            "sys",
            "json",
            "re",
            "pathlib",
            "subprocess",
            "typing",
            "time",
            "datetime",
            "shlex",
            "argparse",
            "__future__",
        ];
        let name = module.trim_start_matches('.');
        let is_standard = STANDARD.contains(&module.split('.').next().unwrap_or_default());
        if is_standard
            || !name.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter))
            || !self.is_new(module)
        {
            return;
        }
        let bases = match module.len() - name.len() {
            0 => self.bases().into_iter().chain(["src".to_owned()]).collect(),
            dots => vec![join(self.folder, &"../".repeat(dots - 1))],
        };
        let path = name.replace('.', "/");
        let Some(base) = bases
            .iter()
            .find(|base| self.take(base, &format!("{path}.py")) || self.take(base, &format!("{path}/__init__.py")))
        else {
            return;
        };
        for (end, _) in path.match_indices('/') {
            self.take(base, &format!("{}/__init__.py", &path[..end]));
        }
    }
}

fn join(base: &str, name: &str) -> String {
    let mut parts = Vec::new();
    for part in base.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if base.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
