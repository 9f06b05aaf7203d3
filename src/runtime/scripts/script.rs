//! What one project file holds.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::folders::FolderUse;
use super::imports;
use super::signs::{self, Seen, Sign};
use crate::platform;
use crate::runtime::file::{self, Unreadable};
use crate::runtime::{Place, digest};
use crate::shell::Language;

pub(crate) const MAX_SCRIPT_BYTES: u64 = 1024 * 1024;

#[derive(Debug)]
pub(crate) struct Script {
    pub path: Arc<str>,
    pub executable: bool,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Missing,
    /// A folder that an interpreter runs as a package, or something else that is not a file.
    Other,
    /// Too large, or not readable.
    Unread,
    Text(Summary),
}

#[derive(Debug)]
pub(crate) struct Summary {
    pub digest: String,
    pub(super) has_crlf: bool,
    language: Language,
    signs: Vec<(Sign, usize)>,
    imports: Vec<String>,
    folders: FolderUse,
}

/// A line that is not a comment, and its number.
pub(super) type CodeLine<'a> = (usize, &'a str);

impl Script {
    /// With `task`, the file is a manifest, and only what concerns that entry counts.
    pub(super) fn read(root: &Path, path: &str, task: Option<&str>, env: &HashSet<&str>) -> Self {
        let (content, executable) = match file::read(&root.join(path), MAX_SCRIPT_BYTES) {
            Ok((bytes, metadata)) => {
                (Content::Text(Summary::of(root, path, &bytes, task, env)), platform::is_executable(&metadata))
            }
            Err(Unreadable::Missing) => (Content::Missing, true),
            Err(Unreadable::NotAFile) => (Content::Other, true),
            Err(Unreadable::TooLarge | Unreadable::Io(_)) => (Content::Unread, true),
        };
        Self { path: path.into(), executable, content }
    }

    fn summary(&self) -> Option<&Summary> {
        if let Content::Text(summary) = &self.content { Some(summary) } else { None }
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.summary().map(|summary| summary.language)
    }

    pub(super) fn imports(&self) -> &[String] {
        self.summary().map_or(&[], |summary| &summary.imports)
    }

    pub(super) fn changes_folder(&self) -> bool {
        self.summary().is_some_and(|summary| summary.folders.changes_folder)
    }

    /// `folder_changes` tells whether this script or one that runs with it changes the folder.
    pub(super) fn signs(&self, folder_changes: bool) -> Vec<Seen> {
        let seen = |(sign, line)| Seen { sign, place: Place::line(&self.path, line) };
        match &self.content {
            Content::Text(summary) => {
                let lookup = summary.folders.needs_absolute_path(folder_changes).map(|line| (Sign::FindsItself, line));
                summary.signs.iter().cloned().chain(lookup).map(seen).collect()
            }
            Content::Unread => vec![Seen { sign: Sign::Unread, place: Place::file(self.path.clone()) }],
            Content::Missing | Content::Other => Vec::new(),
        }
    }
}

impl Summary {
    fn of(root: &Path, path: &str, bytes: &[u8], task: Option<&str>, env: &HashSet<&str>) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let first_line = text.split('\n').next().unwrap_or_default();
        let interpreter = first_line
            .strip_prefix("#!")
            .and_then(|line| line.split([' ', '/', '\r']).find_map(Language::of_interpreter));
        let language = Language::of_file(path).or(interpreter).unwrap_or(Language::Shell);
        let mut lines = code_lines(&text, language);
        if let Some(task) = task {
            keep_task(&mut lines, path, task);
        }
        let is_binary = text.contains('\0');
        Self {
            digest: digest(bytes),
            has_crlf: first_line.ends_with('\r') && !is_binary,
            language,
            signs: signs::in_lines(&lines, env),
            imports: if is_binary { Vec::new() } else { imports::find(root, path, language, &lines) },
            folders: FolderUse::of(&lines, language),
        }
    }
}

fn code_lines(text: &str, language: Language) -> Vec<CodeLine<'_>> {
    let (openers, trailing): (&[&str], _) = match language {
        Language::JavaScript => (&["//", "/*", "* ", "#!"], " //"),
        Language::Other => (&["//", "#"], " # "),
        _ => (&["#"], " # "),
    };
    // In a here-document, a line that starts with `#` is text, and is expanded.
    let mut here_document_end = None;
    let lines = (1..).zip(text.lines()).filter_map(|(number, line)| {
        if let Some(end) = here_document_end {
            here_document_end = (line.trim() != end).then_some(end);
            return Some((number, line));
        }
        let start = line.trim_start();
        if openers.iter().any(|opener| start.starts_with(opener)) && !start.contains("*/ ") {
            return None;
        }
        if language == Language::Shell
            && let Some((_, rest)) = line.split_once("<<")
        {
            let mut words = rest
                .trim_start_matches(['-', ' ', '\'', '"'])
                .split(|character| !crate::shell::is_name_char(character));
            here_document_end = words.next().filter(|word| crate::shell::is_name(word));
        }
        let code = line
            .split_once(trailing)
            .filter(|(_, comment)| !comment.contains(['"', '\'', '`']))
            .map_or(line, |(code, _)| code);
        Some((number, code))
    });
    lines.collect()
}

/// Of `package.json`, keeps the script's own line. Of a makefile, its recipe and the variables.
fn keep_task(lines: &mut Vec<CodeLine>, path: &str, task: &str) {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (is_json, mut recipe_indent) = (path.ends_with(".json"), None);
    lines.retain(|(_, line)| {
        if is_json {
            return ["", "pre", "post"].iter().any(|when| line.contains(&format!("\"{when}{task}\"")));
        }
        recipe_indent = recipe_indent.filter(|&outer| indent(line) > outer || line.trim().is_empty());
        if line.trim_start().strip_prefix(task).is_some_and(|rest| rest.starts_with([':', ' '])) {
            recipe_indent = Some(indent(line));
        }
        recipe_indent.is_some() || task.is_empty() || indent(line) == 0 && line.contains('=')
    });
}
