//! Finds the hooks in the target that stand for a source hook, and tells how well they do.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::identity::{self, Mark};
use super::sources::Source;
use super::translate::Translation;
use super::wrap::asks_instead_of_rewriting;
use crate::parallel;
use crate::runtime::{Code, Config, Dialect, Event, Finding, Hook, Kind};
use crate::shell::{self, PROJECT_DIR};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Faithful,
    /// Copied without the translation that it needs.
    PlainCopy,
    /// Adapted by an earlier import, when the source needed something else.
    Outdated,
}

pub(super) type Rated<'a> = (&'a Arc<Hook>, Fit);

pub(super) struct Twins<'a> {
    hooks: Vec<&'a Arc<Hook>>,
    claimed: Vec<bool>,
    by_identity: HashMap<(Event, u64), Vec<usize>>,
}

impl<'a> Twins<'a> {
    pub fn index(target: &'a Config) -> Self {
        // A handler outside a proper group has no place that a repair could address.
        let hooks: Vec<_> = target.hooks().filter(|hook| hook.group.size > 0 && hook.kind() != Kind::Other).collect();
        let mut by_identity: HashMap<_, Vec<_>> = HashMap::with_capacity(hooks.len());
        for (index, (hook, own)) in hooks.iter().zip(parallel::map(&hooks, |hook| identity::of_hook(hook))).enumerate()
        {
            let Some(event) = hook.event() else { continue };
            for identity in [own].into_iter().chain(Mark::of(hook.body()).map(|mark| mark.source)) {
                by_identity.entry((event, with_matcher(identity, hook.matcher(), event))).or_default().push(index);
            }
        }
        Self { claimed: vec![false; hooks.len()], hooks, by_identity }
    }

    /// The hooks with the source's identity, under its own matcher or under `matcher`, or that
    /// are `written` but for the mark.
    pub fn claim(&mut self, source: &Source, matcher: Option<&str>, written: Option<&str>) -> Vec<&'a Arc<Hook>> {
        let Some(event) = source.hook.event().filter(|_| !self.hooks.is_empty()) else { return Vec::new() };
        let unmarked = written.map(|command| (identity::of_command(command, ""), matcher));
        let keys = [(source.identity, source.hook.matcher()), (source.identity, matcher)].into_iter().chain(unmarked);
        let found = keys
            .filter_map(|(identity, matcher)| self.by_identity.get(&(event, with_matcher(identity, matcher, event))));
        let mut found: Vec<_> = found.flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found.iter().for_each(|&index| self.claimed[index] = true);
        found.iter().map(|&index| self.hooks[index]).collect()
    }

    /// Claims a translated source's twins.
    pub fn rate(&mut self, source: &Source, translation: &Translation) -> Vec<Rated<'a>> {
        let written = &translation.command()[..translation.unmarked.unwrap_or(translation.command().len())];
        let written = Some(written).filter(|written| !written.is_empty() && *written != source.hook.body());
        let twins = self.claim(source, translation.matcher.as_deref(), written);
        twins.into_iter().map(|twin| (twin, fit(twin, source, translation))).collect()
    }

    /// Adapted hooks that no source has claimed.
    pub fn orphans(&self, local_file_was_read: bool) -> impl Iterator<Item = Finding> {
        self.hooks.iter().zip(&self.claimed).filter(|(_, claimed)| !**claimed).filter_map(move |(hook, _)| {
            Mark::of(hook.body()).filter(|mark| local_file_was_read || !mark.is_local)?;
            Some(Code::SourceGone.at(hook.place()).with("event", hook.event_name()))
        })
    }
}

/// One number for an identity and a matcher.
pub(super) fn with_matcher(identity: u64, matcher: Option<&str>, event: Event) -> u64 {
    identity ^ identity::hash([&*identity::of_matcher(matcher, event, Dialect::Claude)]) << 16
}

/// A hook that is right for one source is no faulty copy of another, and must not be repaired.
pub(super) fn settle_rivals(rated: &mut [Vec<Rated>]) {
    let faithful: HashSet<_> =
        rated.iter().flatten().filter(|(_, fit)| *fit == Fit::Faithful).map(|(twin, _)| Arc::as_ptr(twin)).collect();
    rated
        .iter_mut()
        .for_each(|twins| twins.retain(|(twin, fit)| *fit == Fit::Faithful || !faithful.contains(&Arc::as_ptr(twin))));
}

fn fit(twin: &Hook, source: &Source, translation: &Translation) -> Fit {
    let mark = Mark::of(twin.body()).filter(|mark| mark.source == source.identity);
    let does_the_same = match (mark, translation.unmarked) {
        (Some(mark), _) if mark.needs != translation.needs => return Fit::Outdated,
        (Some(_), _) if translation.ignores_rewrites && asks_instead_of_rewriting(twin.body()) => return Fit::Outdated,
        (Some(_), _) => true,
        (None, Some(length)) => is_respelling(twin, &translation.command()[..length]),
        (None, None) => {
            twin.kind() == Kind::Prompt
                || shell::sets_project_dir(twin.body())
                || !shell::needs_project_dir(twin.body())
        }
    };
    let selects_the_same = same_matcher(twin.matcher(), translation);
    let too_short = twin.field("timeout") == source.hook.field("timeout")
        && twin.field("timeout") != translation.fields.get("timeout");
    if does_the_same && selects_the_same && !too_short && twin.skipped().is_none() {
        Fit::Faithful
    } else {
        Fit::PlainCopy
    }
}

pub(super) fn same_matcher(matcher: Option<&str>, translation: &Translation) -> bool {
    let key = |matcher| identity::of_matcher(matcher, translation.event, Dialect::Svedum);
    matcher == translation.matcher.as_deref() || key(matcher) == key(translation.matcher.as_deref())
}

/// The same command in another spelling, with nothing that the plain replacement has spoiled.
fn is_respelling(twin: &Hook, ours: &str) -> bool {
    let references = |command: &str| shell::occurrences(command, PROJECT_DIR).count();
    twin.args().is_none()
        && references(twin.body()) == references(ours)
        && shell::canonical(twin.body()) == shell::canonical(ours)
}
