//! Fires the same events at the original hooks and at the imported ones, and explains each difference.
//!
//! This really runs both sets of hooks, side effects and all.

mod derive;
mod explain;
mod samples;

use std::collections::HashSet;
use std::sync::Arc;

pub use explain::{Cause, Class, Difference};

use crate::engine::{Chat, Engine, Flow, Outcome, Payload, Progress};
use crate::migrate::{Choices, PlannedHook, Sources, Status, decide};
use crate::runtime::Config;

/// Two chats, one in each dialect, that get the same events.
pub struct Comparison {
    claude: Chat,
    svedum: Chat,
    target: Arc<Config>,
    planned: Vec<PlannedHook>,
    pairing: explain::Pairing,
    /// The planned hooks that have run, on either side, without failing.
    tried: HashSet<usize>,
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
        let sources = Sources::of(claude.trusted().shared_config(), target.clone());
        let planned = decide(&sources, &Choices::default()).0;
        Self {
            claude: claude.chat(),
            svedum: svedum.chat(),
            pairing: explain::Pairing::of(&planned),
            target,
            planned,
            tried: HashSet::new(),
        }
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
        let svedum = if explain::is_foreign_start(&payload) {
            self.svedum.pass_over(payload)
        } else {
            self.svedum.fire_watched(payload, &mut watch)
        };
        for run in claude.hooks.iter().chain(&svedum.hooks).filter(|run| !explain::has_failed(run)) {
            self.tried.extend(self.pairing.owners(&run.hook));
        }
        let differences = self.pairing.differences(&self.planned, &claude, &svedum, self.target.project().root());
        Compared { claude, svedum, differences }
    }

    /// The original hooks that the events so far say nothing about: those that Svedum does not
    /// have, those that no event reached, and those that only ever failed.
    pub fn untested(&self) -> impl Iterator<Item = &PlannedHook> {
        let twin_ran = |planned: &PlannedHook| {
            planned.twins.iter().flat_map(|twin| self.pairing.owners(twin)).any(|owner| self.tried.contains(owner))
        };
        let is_untested = move |(index, planned): &(usize, &PlannedHook)| match planned.status {
            Status::Skipped | Status::Held => true,
            _ => !self.tried.contains(index) && !twin_ran(planned),
        };
        self.planned.iter().enumerate().filter(is_untested).map(|(_, planned)| planned)
    }

    /// See [`Chat::approve`].
    pub fn approve(&mut self, tool_use_id: &str) {
        self.claude.approve(tool_use_id);
        self.svedum.approve(tool_use_id);
    }
}
