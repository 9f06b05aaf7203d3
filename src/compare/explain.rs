//! Pairs each original hook with its import, and names the likely cause where they part. Pure.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::engine::{Action, Answer, HookRun, Outcome, Payload, RunStatus, Verdict};
use crate::migrate::{PlannedHook, Status};
use crate::runtime::{Code, Dialect, Event, Finding, Hook, Kind, Place};

/// Whether a difference was to be expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// Nobody said that this would differ.
    Surprise,
    /// The import said so, or the two agents' own rules differ here.
    Announced,
    /// The hook has no original.
    TargetOnly,
}

/// The likely cause of a difference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cause {
    /// This finding explains it.
    Finding(Finding),
    /// The original has not been imported.
    NotImported,
    /// The hook has no original.
    TargetOnly,
    /// One side selected the hook and the other did not.
    Selection,
    /// Both ran, and answered differently.
    Answer,
    /// The event's `cwd` is not the project: Claude Code runs hooks there, and Svedum does not.
    Folder,
    /// The hooks agree, and the agents make different things of their answers.
    Rules,
}

/// One hook that behaved differently, or one rule.
#[derive(Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Whether it was to be expected.
    pub class: Class,
    /// The likely cause.
    pub cause: Cause,
    /// The original hook.
    pub source: Option<Arc<Hook>>,
    /// The hook in `.svedum/hooks.json`.
    pub target: Option<Arc<Hook>>,
}

/// A hook's place in its file, which outlives a reload of the same text.
type Slot = (Place, Arc<str>, usize, usize);

fn slot(hook: &Hook) -> Slot {
    (hook.place().clone(), hook.group.event_name.clone(), hook.group.index, hook.index)
}

/// For each hook of either side, the planned hooks that it belongs to.
pub(super) struct Pairing(HashMap<Slot, Vec<usize>>);

impl Pairing {
    pub fn of(planned: &[PlannedHook]) -> Self {
        let mut owners: HashMap<_, Vec<_>> = HashMap::new();
        for (index, hook) in planned.iter().enumerate() {
            [&hook.source]
                .into_iter()
                .chain(&hook.twins)
                .for_each(|member| owners.entry(slot(member)).or_default().push(index));
        }
        Self(owners)
    }

    pub fn owners(&self, hook: &Hook) -> &[usize] {
        self.0.get(&slot(hook)).map_or(&[], Vec::as_slice)
    }

    pub fn differences(
        &self,
        planned: &[PlannedHook],
        claude: &Outcome,
        svedum: &Outcome,
        root: &Path,
    ) -> Vec<Difference> {
        let mut imports: HashMap<usize, Vec<usize>> = HashMap::new();
        for (position, run) in svedum.hooks.iter().enumerate() {
            self.owners(&run.hook).iter().for_each(|&owner| imports.entry(owner).or_default().push(position));
        }
        let (mut differences, mut paired) = (Vec::new(), HashSet::new());
        for original in &claude.hooks {
            let Some(&owner) = self.owners(&original.hook).first() else { continue };
            // Of several entries with one text, each side may have run another.
            let same_text = |run: &HookRun| planned[owner].twins.iter().any(|twin| twin.body() == run.hook.body());
            let positions =
                imports.remove(&owner).unwrap_or_else(|| svedum.hooks.iter().position(same_text).into_iter().collect());
            if positions.is_empty() {
                differences.extend(explain(&planned[owner], Some(original), None, root));
            }
            for position in positions {
                paired.insert(position);
                differences.extend(explain(&planned[owner], Some(original), Some(&svedum.hooks[position]), root));
            }
        }
        for (_, run) in svedum.hooks.iter().enumerate().filter(|(position, _)| !paired.contains(position)) {
            differences.extend(match self.owners(&run.hook).first() {
                Some(&owner) => explain(&planned[owner], None, Some(run), root),
                None => has_effect(run).then(|| Difference {
                    class: Class::TargetOnly,
                    cause: Cause::TargetOnly,
                    source: None,
                    target: Some(run.hook.clone()),
                }),
            });
        }
        let elsewhere = Path::new(claude.payload.text("cwd")) != root;
        let by_rule = is_foreign_start(&claude.payload).then_some(Cause::Rules).or(elsewhere.then_some(Cause::Folder));
        for difference in differences.iter_mut().filter(|found| found.class == Class::Surprise) {
            let Some(cause) = &by_rule else { break };
            if matches!(difference.cause, Cause::Answer | Cause::Selection)
                || matches!(&difference.cause, Cause::Finding(note) if note.code == Code::HookFailed)
            {
                (difference.class, difference.cause) = (Class::Announced, cause.clone());
            }
        }
        let lapses = claude.notices.iter().chain(&svedum.notices).filter(|notice| notice.code == Code::NotTrusted);
        differences.extend(lapses.map(|notice| Difference {
            class: Class::Surprise,
            cause: Cause::Finding(notice.clone()),
            source: None,
            target: None,
        }));
        if differences.is_empty()
            && claude.action != svedum.action
            && ![claude.action, svedum.action].contains(&Action::Halt)
        {
            let cause = svedum.notices.first().or(claude.notices.first()).cloned().map_or(Cause::Rules, Cause::Finding);
            differences.push(Difference { class: Class::Announced, cause, source: None, target: None });
        }
        differences
    }
}

/// Whether it is a SessionStart from a source that Svedum does not have.
pub(super) fn is_foreign_start(payload: &Payload) -> bool {
    let source = payload.text("source");
    payload.event() == Event::SessionStart
        && !source.is_empty()
        && !Dialect::Svedum.rules().session_sources.contains(&source)
}

pub(super) fn has_failed(run: &HookRun) -> bool {
    // A hook that fails closed has given its answer.
    run.status.is_failure() && run.answer.verdict != Verdict::Refuse
}

fn has_effect(run: &HookRun) -> bool {
    has_failed(run) || run.answer != Answer::default()
}

fn explain(
    planned: &PlannedHook,
    original: Option<&HookRun>,
    imported: Option<&HookRun>,
    root: &Path,
) -> Option<Difference> {
    let drift = planned
        .findings
        .iter()
        .find(|finding| matches!(finding.code, Code::PlainCopy | Code::BothForms | Code::SourceChanged));
    let is_left_out = matches!(planned.status, Status::Skipped | Status::Held);
    let differs = match (original, imported) {
        (Some(original), Some(imported)) => !agree(original, imported, drift.is_none().then_some(root)),
        // Not to run is a difference even for a hook that only has side effects, unless the user was told.
        (Some(original), None) => !is_left_out || has_effect(original) && planned.source.kind() != Kind::Other,
        (None, Some(imported)) => {
            has_effect(imported) || drift.is_some() || planned.source.rule().is_none() && !is_left_out
        }
        (None, None) => false,
    };
    if !differs {
        return None;
    }
    let finding = |finding: &Finding| Cause::Finding(finding.clone());
    let announced = planned.announced.iter().find(|finding| accounts_for(finding.code, original, imported));
    let (class, cause) = match (drift, announced) {
        _ if is_left_out => (Class::Announced, planned.findings.first().map_or(Cause::Selection, finding)),
        (Some(drift), _) => (Class::Surprise, finding(drift)),
        _ if planned.twins.is_empty() => (Class::Surprise, Cause::NotImported),
        (_, Some(announced)) => (Class::Announced, finding(announced)),
        _ if original.zip(imported).is_some_and(|(one, other)| said_the_same(one, other)) => {
            (Class::Announced, Cause::Rules)
        }
        _ if original.is_none() || imported.is_none() => (Class::Surprise, Cause::Selection),
        _ => (
            Class::Surprise,
            imported.into_iter().chain(original).flat_map(|run| &run.notes).next().map_or(Cause::Answer, finding),
        ),
    };
    let target = imported.map(|run| &run.hook).or(planned.twins.first()).cloned();
    Some(Difference { class, cause, source: Some(planned.source.clone()), target })
}

/// The same output and the same decision, with only the reason read from another part of it.
fn said_the_same(one: &HookRun, other: &HookRun) -> bool {
    let decision = |run: &HookRun| Answer { reason: None, ..run.answer.clone() };
    (one.exit_code, &one.stdout, &one.stderr) == (other.exit_code, &other.stdout, &other.stderr)
        && one.status == other.status
        && decision(one) == decision(other)
}

/// With `root`, a path below it may be spelled from `.`, as a script that names itself would.
fn agree(original: &HookRun, imported: &HookRun, root: Option<&Path>) -> bool {
    let spelled = |answer: &Answer, root: &Path| {
        let mut answer = answer.clone();
        let texts = [&mut answer.reason, &mut answer.context, &mut answer.message, &mut answer.stop_reason];
        for text in texts.into_iter().flatten() {
            *text =
                text.replace("/./", "/").replace(&format!("{}/", root.display()), "./").replace("/bin/sh: ", "sh: ");
        }
        answer
    };
    has_failed(original) == has_failed(imported)
        && (original.answer == imported.answer
            || root.is_some_and(|root| spelled(&original.answer, root) == spelled(&imported.answer, root)))
}

/// Whether a finding of the import is about this very difference. A warning does not excuse any other.
fn accounts_for(code: Code, original: Option<&HookRun>, imported: Option<&HookRun>) -> bool {
    let has_note = |run: Option<&HookRun>, code| run.is_some_and(|run| run.notes.iter().any(|note| note.code == code));
    let both_ran = original.is_some() && imported.is_some();
    let original_is = |test: fn(&HookRun) -> bool| both_ran && original.is_some_and(test);
    match code {
        Code::ReliesOnAllow => has_note(imported, Code::AllowIgnored),
        Code::UpdatedInputAsks | Code::UpdatedInputIgnored => {
            original_is(|run| run.answer.updated_input.is_some() || run.answer.verdict == Verdict::Allow)
        }
        Code::OnFailureTranslated => original_is(|run| run.status != RunStatus::Ok),
        Code::PromptDenialContinues | Code::FieldIgnored => original_is(|run| run.answer.verdict == Verdict::Refuse),
        Code::ReplyAfterFailure => has_note(imported, code),
        Code::ReplyFieldIgnored => has_note(imported, code) || original_is(|run| run.status == RunStatus::Background),
        Code::TimeoutInMilliseconds => has_note(imported, Code::HookTimedOut),
        Code::ConditionTranslated | Code::MatcherWidens => original.is_none(),
        Code::ReliesOnEnvFile | Code::ClaudeOnlyVariable | Code::LocalEnvNotCopied => both_ran,
        _ => false,
    }
}
