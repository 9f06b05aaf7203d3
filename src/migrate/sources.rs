//! Everything that a plan is made from.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::parallel;
use crate::runtime::scripts::{Inspection, Scripts};
use crate::runtime::{Config, Dialect, Hook, LOCAL_SETTINGS, Project, Result, SHARED_SETTINGS, TARGET};

/// Whether `settings.local.json` takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LocalFile {
    /// Its hooks are imported too.
    #[default]
    Read,
    /// It is not opened.
    LeftOut,
}

/// A project's settings, the scripts that their hooks run, and the target as it now is.
#[derive(Debug)]
pub struct Sources {
    pub(super) settings: Arc<Config>,
    pub(super) target: Arc<Config>,
    /// Where the target really is, from the project folder.
    pub(super) target_path: PathBuf,
    /// Whether the target is a link to one of the settings files.
    pub(super) target_is_source: bool,
    pub(super) hooks: Vec<Source>,
}

#[derive(Debug)]
pub(super) struct Source {
    pub hook: Arc<Hook>,
    pub inspection: Option<Inspection>,
    /// See [`super::identity::of_hook`].
    pub identity: u64,
    /// Equal commands get equal marks whichever file they are in, so that they still run once.
    pub is_local_only: bool,
}

impl Sources {
    /// Reads the files. It runs nothing and writes nothing.
    pub fn read(project: &Project, local: LocalFile) -> Result<Self> {
        let names: &[&str] =
            if local == LocalFile::Read { &[SHARED_SETTINGS, LOCAL_SETTINGS] } else { &[SHARED_SETTINGS] };
        let settings = Config::load_files(project, Dialect::Claude, names)?;
        let target_path = project.real_target()?;
        let target = Config::load(project, Dialect::Svedum)?;
        let is_target = |name: &&str| {
            dunce::canonicalize(project.root().join(name)).is_ok_and(|real| real == project.root().join(&target_path))
        };
        let target_is_source = !target.files.is_empty() && Dialect::Claude.files().iter().any(is_target);
        Ok(Self { target_path, target_is_source, ..Self::of(Arc::new(settings), Arc::new(target)) })
    }

    /// For a plan that will not be written.
    pub(crate) fn of(settings: Arc<Config>, target: Arc<Config>) -> Self {
        let env = settings.files.iter().flat_map(|file| &file.env);
        let scripts = Scripts::new(&settings.project, env);
        let mut hooks = parallel::map(&settings.hooks().collect::<Vec<_>>(), |&hook| {
            let moves = hook.skipped().is_none() && hook.event().is_some_and(|event| Dialect::Svedum.fires(event));
            Source {
                hook: hook.clone(),
                inspection: moves.then(|| scripts.inspect(hook)).flatten(),
                identity: super::identity::of_hook(hook),
                is_local_only: hook.is_local(),
            }
        });
        if hooks.last().is_some_and(|source| source.is_local_only) {
            let shared: HashSet<_> =
                hooks.iter().filter(|source| !source.is_local_only).map(|source| source.identity).collect();
            hooks.iter_mut().for_each(|source| source.is_local_only &= !shared.contains(&source.identity));
        }
        Self { settings, target, target_path: TARGET.into(), target_is_source: false, hooks }
    }

    /// The project that they belong to.
    pub fn project(&self) -> &Project {
        &self.settings.project
    }

    /// Whether there is neither a settings file nor a target.
    pub fn is_empty(&self) -> bool {
        self.settings.files.is_empty() && self.target.files.is_empty()
    }

    /// The value of an `env` name in one settings file.
    pub(super) fn env(&self, file: &str, name: &str) -> Option<&str> {
        self.settings.files.iter().find(|found| *found.name == *file)?.env.get(name).map(String::as_str)
    }
}
