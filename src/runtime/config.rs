//! All of a project's hooks in one dialect.

use std::sync::Arc;

use super::dialect::Dialect;
use super::error::Result;
use super::file;
use super::finding::{Code, Finding, Place};
use super::hook::Hook;
use super::load::HooksFile;
use super::project::Project;

/// The hooks files of one dialect, read once.
#[derive(Debug)]
pub struct Config {
    pub(crate) project: Project,
    pub(crate) dialect: Dialect,
    pub(crate) files: Vec<HooksFile>,
    left_out: Vec<Finding>,
}

impl Config {
    /// Reads the dialect's files. One that is absent or empty has no hooks.
    pub fn load(project: &Project, dialect: Dialect) -> Result<Self> {
        Self::load_files(project, dialect, dialect.files())
    }

    pub(crate) fn load_files(project: &Project, dialect: Dialect, names: &[&str]) -> Result<Self> {
        let mut config = Self { project: project.clone(), dialect, files: Vec::new(), left_out: Vec::new() };
        for &name in names {
            let path = project.root().join(name);
            if project.user().owns_settings(&path) {
                config.left_out.push(Code::UserSettingsLinked.at(&Place::file(name)));
            } else if let Some(text) = file::read_text(&path, name)? {
                config.files.push(HooksFile::parse(name, Arc::new(text), dialect)?);
            }
        }
        Ok(config)
    }

    /// The project whose files these are.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whose rules they were read by.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The names of the files that exist.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.name)
    }

    /// Every hook, in file order.
    pub fn hooks(&self) -> impl Iterator<Item = &Arc<Hook>> {
        self.files.iter().flat_map(|file| &file.hooks)
    }

    /// Findings about the files rather than about one hook.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.left_out.iter().chain(self.files.iter().flat_map(|file| &file.findings))
    }

    /// Why the agent does not run `hook`: its own fault, its file's, or `disableAllHooks`.
    pub fn why_skipped(&self, hook: &Hook) -> Option<Finding> {
        let file = self.files.iter().find(|file| file.name == hook.place.file && file.ignored);
        let of_file = || file?.findings.iter().find(|finding| finding.code == Code::SourceIgnored).cloned();
        let of_plugin = || {
            (self.dialect.rules().refuses_stray_plugin_root && hook.names_plugin_root())
                .then(|| Code::PluginRoot.at(&hook.place))
        };
        hook.skipped().cloned().or_else(of_file).or_else(of_plugin).or_else(|| self.disabled())
    }

    /// Whether `disableAllHooks` is in force. It covers plugins too.
    pub(crate) fn disabled(&self) -> Option<Finding> {
        disabled(self.read_files())
    }

    pub(crate) fn no_file_note(&self) -> Finding {
        let code = if self.dialect == Dialect::Svedum { Code::NoHooksFile } else { Code::NoSettings };
        code.at(&Place::file(self.dialect.files()[0]))
    }

    /// The files that the agent does not ignore.
    pub(crate) fn read_files(&self) -> impl DoubleEndedIterator<Item = &HooksFile> {
        self.files.iter().filter(|file| !file.ignored)
    }

    /// As written, even in a file that Claude Code ignores: whoever wrote it wanted no hooks.
    pub(crate) fn asks_for_no_hooks(&self) -> Option<Finding> {
        disabled(self.files.iter()).or_else(|| self.disabled())
    }
}

/// The last file that has `disableAllHooks` decides.
fn disabled<'a>(files: impl DoubleEndedIterator<Item = &'a HooksFile>) -> Option<Finding> {
    let (disabled, place) = files.rev().find_map(|file| file.disables_all.as_ref())?;
    disabled.then(|| Code::HooksDisabled.at(place))
}
