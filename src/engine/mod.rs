//! Runs hooks: select, run side by side, read each reply, fold the replies into one [`Outcome`].
//!
//! An [`Engine`] holds trusted hooks, and a [`Chat`] holds what lasts from one event to the next.
//!
//! ```
//! use svedum_hooks::engine::{Action, Engine, Payload};
//! use svedum_hooks::runtime::{Config, Dialect, Event, Project, User, trust};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let (folder, user) = (scratch.path().join("project"), User::new(scratch.path(), &scratch.path().join("state")));
//! # std::fs::create_dir_all(folder.join(".svedum"))?;
//! # let hooks = r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo tests fail >&2; exit 2"}]}]}}"#;
//! # std::fs::write(folder.join(".svedum/hooks.json"), hooks)?;
//! let config = Config::load(&Project::find(&folder, &user)?, Dialect::Svedum)?;
//! # trust::grant(&config)?;
//! let mut chat = Engine::new(trust::verify(config)?)?.chat();
//! let outcome = chat.fire(Payload::new(Event::Stop));
//! assert_eq!(outcome.action, Action::Resume);
//! assert_eq!(outcome.reason.as_deref(), Some("tests fail"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chat;
mod command;
mod fold;
mod job;
mod memory;
pub mod model;
mod outcome;
mod own_file;
mod payload;
mod reply;
mod request;
mod run;
mod select;

use std::sync::Arc;

pub use chat::Chat;
pub use outcome::{Action, HookRun, Outcome, PassedOver, RunStatus, Why};
pub use payload::Payload;
pub(crate) use reply::{Answer, Verdict};
pub use request::{MAX_EVENT_BYTES, Request};
pub use run::{Flow, Progress};

use crate::platform::{self, Network, Process};
use crate::runtime::trust::Trusted;
use crate::runtime::{Code, Finding, Plugin, Result};

/// A shorter key is a placeholder for a local server, and may be an ordinary word.
const MIN_SECRET_BYTES: usize = 8;

/// Whether anybody can answer when a hook asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attendance {
    /// The host can put the question to the user.
    #[default]
    Attended,
    /// `ask` is a refusal.
    Unattended,
}

/// Trusted hooks, and what the host lends them. Cheap to clone.
#[derive(Clone)]
pub struct Engine {
    trusted: Trusted,
    plugins: Vec<Arc<Plugin>>,
    model: Option<Arc<dyn model::Model>>,
    secrets: Vec<String>,
    attendance: Attendance,
}

impl Engine {
    /// Fails with [`Code::CannotIsolate`] if the hooks are a cloud agent's and this system cannot
    /// cut them off from the network.
    pub fn new(trusted: Trusted) -> Result<Self> {
        if trusted.is_cloud() {
            let probe = platform::shell().and_then(|mut shell| {
                shell.args(["-c", ":"]);
                Process::spawn(shell, Arc::default(), Network::Cut)
            });
            probe.map_err(|cause| Finding::from(Code::CannotIsolate).caused_by(&cause))?.kill();
        }
        Ok(Self { trusted, plugins: Vec::new(), model: None, secrets: Vec::new(), attendance: Attendance::default() })
    }

    /// Adds a plugin's hooks after the project's.
    pub fn with_plugin(mut self, plugin: Plugin) -> Self {
        if self.plugins.iter().all(|known| known.root() != plugin.root()) {
            self.plugins.push(Arc::new(plugin));
        }
        self
    }

    /// Without a model, a prompt hook is an error and nothing is sent anywhere.
    pub fn with_model(mut self, model: Arc<dyn model::Model>) -> Self {
        self.model = Some(model);
        self
    }

    /// Replaces `secret` with asterisks in whatever a hook or a model server says.
    pub fn hiding(mut self, secret: impl Into<String>) -> Self {
        self.secrets.extend(Some(secret.into()).filter(|secret| secret.len() >= MIN_SECRET_BYTES));
        self
    }

    /// Sets whether anybody can answer an `ask`.
    pub fn with_attendance(self, attendance: Attendance) -> Self {
        Self { attendance, ..self }
    }

    /// Starts a chat.
    pub fn chat(&self) -> Chat {
        Chat::new(self.clone())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn secrets(&self) -> &[String] {
        &self.secrets
    }

    pub(crate) fn trusted(&self) -> &Trusted {
        &self.trusted
    }
}

/// The outcome if `hook` had printed `output` and exited with `code`.
#[cfg(fuzzing)]
#[doc(hidden)]
pub fn fuzzed_outcome(hook: &Arc<crate::runtime::Hook>, code: i32, output: &str) -> Option<Outcome> {
    let (event, ended) = (hook.event()?, HookRun::new(hook, RunStatus::Ok, std::time::Instant::now()));
    let mut run = HookRun { exit_code: Some(code), stdout: output.to_owned(), stderr: output.to_owned(), ..ended };
    reply::read(&mut run, event);
    Some(fold::fold(Payload::new(event), vec![run], Vec::new(), hook.group.dialect.rules()))
}
