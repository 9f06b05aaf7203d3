//! Fires the same events at the original hooks and at the imported ones, and explains each difference.
//!
//! This really runs both sets of hooks, side effects and all.

mod derive;
mod explain;

use std::sync::Arc;

pub use explain::{Cause, Class, Difference};

use crate::engine::{Chat, Engine, Flow, Outcome, Payload, Progress};
use crate::migrate::{Choices, PlannedHook, Sources, decide};
use crate::runtime::{Config, TARGET};

/// Two chats, one in each dialect, that get the same events.
pub struct Comparison {
    claude: Chat,
    svedum: Chat,
    target: Arc<Config>,
    planned: Vec<PlannedHook>,
    pairing: explain::Pairing,
}

/// What one event did on each side.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compared {
    /// The original hooks, under Claude Code's rules.
    pub claude: Outcome,
    /// The imported hooks, under Svedum's.
    pub svedum: Outcome,
    /// Empty if they behaved alike.
    pub differences: Vec<Difference>,
}

impl Comparison {
    /// Takes an engine for each dialect of one project.
    pub fn new(claude: &Engine, svedum: &Engine) -> Self {
        let target = svedum.trusted().shared_config();
        let sources = Sources::of(claude.trusted().shared_config(), target.clone(), TARGET.into());
        let planned = decide(&sources, &Choices::default()).0;
        Self { claude: claude.chat(), svedum: svedum.chat(), pairing: explain::Pairing::of(&planned), target, planned }
    }

    /// A small set of events that exercises the hooks of both sides.
    pub fn events(&self) -> Vec<Payload> {
        derive::events(
            self.planned.iter().map(|planned| &*planned.source).chain(self.target.hooks().map(|hook| &**hook)),
            self.target.project(),
        )
    }

    /// Fires the event at the originals, and then at the imported hooks. See [`Chat::fire_watched`].
    pub fn fire(&mut self, payload: Payload, mut watch: impl FnMut(&Progress) -> Flow) -> Compared {
        // Hooks that print these must see the same on both sides.
        let payload =
            if payload.fields().contains_key("session_id") { payload } else { payload.with("session_id", "compare") };
        let claude = self.claude.fire_watched(payload.clone(), &mut watch);
        let svedum = self.svedum.fire_watched(payload, &mut watch);
        let differences = self.pairing.differences(&self.planned, &claude, &svedum, self.target.project().root());
        Compared { claude, svedum, differences }
    }

    /// See [`Chat::approve`].
    pub fn approve(&mut self, tool_use_id: &str) {
        self.claude.approve(tool_use_id);
        self.svedum.approve(tool_use_id);
    }
}
