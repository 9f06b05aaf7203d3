//! Which hooks files the user has approved.
//!
//! A record binds one file of one project to its canonical path and exact bytes. It gates this
//! crate's engine only: Svedum's app keeps a trust of its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::config::Config;
use super::dialect::Dialect;
use super::error::{Error, Result};
use super::file::{self, MAX_FILE_BYTES, Unreadable};
use super::finding::{Code, Finding, Place};
use super::load::HooksFile;
use super::project::Project;
use super::scripts::{Content, Script, Scripts};
use super::state::{Record, Shelf, digest};
use crate::document::Text;
use crate::platform::FileId;

#[derive(Serialize, Deserialize)]
struct Approval {
    path: String,
    sha256: String,
    /// The scripts' digests at the time, to tell later which of them changed.
    scripts: BTreeMap<String, String>,
    /// The approved text, to show later what changed.
    text: Arc<Text>,
}

/// Whether a file's hooks may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// The user approved these very bytes at this very path.
    Trusted,
    /// The user approved other bytes.
    Changed,
    /// Never approved, or revoked.
    Untrusted,
}

/// The trust of one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Status {
    /// From the project folder.
    pub file: Arc<str>,
    /// Whether its hooks may run.
    pub state: State,
    /// The text that was last approved and the present one, if they differ.
    pub change: Option<(String, String)>,
    /// Scripts whose content is not what it was at the last approval. They do not end trust.
    pub changed_scripts: Vec<Finding>,
}

/// Hooks that may run. Nothing else can start an engine, and it holds the very bytes that were checked.
#[derive(Clone, Debug)]
pub struct Trusted {
    config: Arc<Config>,
    basis: Basis,
}

#[derive(Clone, Debug)]
enum Basis {
    /// Each record, as the file that it was when it was read.
    Records(Vec<(Record, Option<FileId>)>),
    Cloud,
}

/// The trust of each file in `config`.
pub fn status(config: &Config) -> Result<Vec<Status>> {
    let status_of = |file: &HooksFile| {
        let (is_trusted, last) = standing(config, file)?;
        let change = last
            .as_ref()
            .filter(|last| last.text != file.text)
            .map(|last| (last.text.content.clone(), file.text.content.clone()));
        let state = match (is_trusted, &change) {
            (true, _) => State::Trusted,
            (false, Some(_)) => State::Changed,
            (false, None) => State::Untrusted,
        };
        let mut changed_scripts = Vec::new();
        if let Some(last) = last {
            let scripts = script_digests(config, file);
            // A script that is new to a changed file may just belong to a new hook.
            let differs =
                |path: &String, now: &String| last.scripts.get(path).map_or(change.is_none(), |then| then != now);
            let changed = scripts.iter().filter(|(path, now)| differs(path, now));
            changed_scripts.extend(changed.map(|(path, _)| Code::ScriptChanged.at(&Place::file(&**path))));
        }
        Ok(Status { file: file.name.clone(), state, change, changed_scripts })
    };
    config.files.iter().map(status_of).collect()
}

/// Records the user's approval of `config`. Fails if a file is no longer what was loaded.
pub fn grant(config: &Config) -> Result<()> {
    let _lock = config.project.lock()?;
    if let Some(name) = first_changed_file(config) {
        return Err(Code::FileChanged.at(&Place::file(name)).into());
    }
    for file in &config.files {
        let (path, sha256) = binding(config, file);
        let approval = Approval { path, sha256, scripts: script_digests(config, file), text: file.text.clone() };
        Record::of(&config.project, Shelf::Trust, &file.name)?.write(&approval)?;
    }
    Ok(())
}

/// Ends the trust of the dialect's files, even if they are gone or broken. Tells whether there was any.
pub fn revoke(project: &Project, dialect: Dialect) -> Result<bool> {
    let _lock = project.lock()?;
    dialect.files().iter().try_fold(false, |any, name| Ok(lapse(project, name)? || any))
}

/// The caller holds the project's lock.
pub(crate) fn lapse(project: &Project, name: &str) -> Result<bool> {
    Record::of(project, Shelf::Trust, name)?.move_to(&Record::of(project, Shelf::Lapsed, name)?)
}

/// Fails with [`Code::NotTrusted`] unless the user has approved every file in `config`.
pub fn verify(config: Config) -> Result<Trusted> {
    let mut records = Vec::new();
    for file in &config.files {
        let record = Record::of(&config.project, Shelf::Trust, &file.name)?;
        let id = FileId::of(record.path());
        let (is_trusted, last) = standing(&config, file)?;
        if !is_trusted {
            let why = if last.is_some_and(|last| last.text != file.text) { "changed" } else { "never" };
            return Err(not_trusted(&file.name, why, config.dialect));
        }
        records.push((record, id));
    }
    Ok(Trusted { config: Arc::new(config), basis: Basis::Records(records) })
}

fn not_trusted(file: &str, why: &str, dialect: Dialect) -> Error {
    Code::NotTrusted.at(&Place::file(file)).with("why", why).with("command", command(dialect)).into()
}

/// What the user runs to approve the dialect's files.
pub(crate) fn command(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Svedum => "svedum-hooks trust",
        Dialect::Claude => "svedum-hooks trust --dialect claude",
    }
}

/// A cloud agent's repository needs no approval. In exchange the engine cuts its hooks off from the network.
pub fn for_cloud(config: Config) -> Trusted {
    Trusted { config: Arc::new(config), basis: Basis::Cloud }
}

impl Trusted {
    /// The hooks.
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn shared_config(&self) -> Arc<Config> {
        self.config.clone()
    }

    pub(crate) fn is_cloud(&self) -> bool {
        matches!(self.basis, Basis::Cloud)
    }

    /// Itself if nothing has changed, or else the present hooks if those are trusted.
    pub(crate) fn refreshed(&self) -> Result<Self> {
        let records_stand = match &self.basis {
            Basis::Records(records) => {
                records.iter().all(|(record, id)| id.is_some() && FileId::of(record.path()) == *id)
            }
            Basis::Cloud => true,
        };
        if records_stand && first_changed_file(&self.config).is_none() {
            return Ok(self.clone());
        }
        let config = Config::load(&self.config.project, self.config.dialect)?;
        let is_gone = |name: &&str| config.file_names().all(|present| present != *name);
        if let Some(name) = self.config.file_names().find(is_gone).filter(|_| records_stand || config.files.is_empty())
        {
            return Err(not_trusted(name, "gone", config.dialect));
        }
        if self.is_cloud() { Ok(for_cloud(config)) } else { verify(config) }
    }
}

impl Approval {
    fn covers(&self, config: &Config, file: &HooksFile) -> bool {
        let (path, sha256) = binding(config, file);
        self.path == path && self.sha256 == sha256
    }
}

fn binding(config: &Config, file: &HooksFile) -> (String, String) {
    let path = config.project.root().join(&*file.name);
    (dunce::canonicalize(&path).unwrap_or(path).to_string_lossy().into_owned(), digest(file.text.to_bytes()))
}

/// Whether the file is trusted as it is, and its last approval, in force or lapsed.
fn standing(config: &Config, file: &HooksFile) -> Result<(bool, Option<Approval>)> {
    Ok(match approval(config, file, Shelf::Trust)? {
        Some(current) => (current.covers(config, file), Some(current)),
        None => (false, approval(config, file, Shelf::Lapsed)?),
    })
}

/// A damaged record approves nothing, and the next approval replaces it.
fn approval(config: &Config, file: &HooksFile, shelf: Shelf) -> Result<Option<Approval>> {
    match Record::of(&config.project, shelf, &file.name)?.read() {
        Err(error) if error.finding().code == Code::BadRecord => Ok(None),
        other => other,
    }
}

fn first_changed_file(config: &Config) -> Option<&'static str> {
    config.dialect.files().iter().copied().find(|name| {
        let path = config.project.root().join(name);
        match (config.files.iter().find(|file| *file.name == **name), file::read(&path, MAX_FILE_BYTES)) {
            (Some(file), Ok((bytes, _))) => *file.text.to_bytes() != *bytes,
            (None, Err(Unreadable::Missing)) => false,
            (None, _) => !config.project.user().owns_settings(&path),
            (Some(_), Err(_)) => true,
        }
    })
}

fn script_digests(config: &Config, file: &HooksFile) -> BTreeMap<String, String> {
    let scripts = Scripts::new(&config.project, []);
    crate::parallel::map(&file.hooks, |hook| hook.skipped().is_none().then(|| drop(scripts.inspect(hook))));
    let state = |script: &Script| match &script.content {
        Content::Text(summary) => summary.digest.clone(),
        // Too large to hash on every check.
        Content::Unread => {
            let file = config.project.root().join(&*script.path).metadata().ok();
            let changed = file.as_ref().and_then(|file| file.modified().ok()?.duration_since(UNIX_EPOCH).ok());
            format!("{}@{}", file.map_or(0, |file| file.len()), changed.unwrap_or_default().as_nanos())
        }
        Content::Missing | Content::Other => String::new(),
    };
    scripts.into_read().map(|script| (script.path.to_string(), state(&script))).collect()
}
