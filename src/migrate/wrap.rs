//! Writes the POSIX shell text that gives a command back what Claude Code gave it.

use std::borrow::Cow;

use super::identity::Mark;
use crate::shell::{Form, PROJECT_DIR, quote};

/// In both languages, so that the file is the same whoever imports it.
const ASK: &str = r#"{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"A hook would rewrite this step, but it will run as is. / Хук изменил бы этот шаг, но он выполнится как есть."}}"#;
const WITH_EVENT: &str = r#"printf '%s\n' "$event" | "#;
const IN_BACKGROUND: &str = ") >/dev/null 2>&1 &";
const REFUSAL: &str = r#""(permissionDecision|decision|continue)" *: *("deny"|"block"|false)"#;

/// How the command's answer gets back to the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Answer {
    #[default]
    AsItIs,
    /// It runs in the background.
    Dropped,
    /// A reply with `updatedInput` becomes a question.
    AsksInsteadOfRewriting,
}

#[derive(Debug, Default)]
pub(super) struct Wrapper<'a> {
    pub sets_project_dir: bool,
    pub env: Vec<(&'a str, &'a str)>,
    /// A pipeline that reads the event and fails if the command is not to run.
    pub gate: Option<String>,
    pub answer: Answer,
    pub fails_closed: bool,
}

pub(super) fn asks_instead_of_rewriting(command: &str) -> bool {
    command.contains(r#""permissionDecision":"ask""#) && Mark::of(command).is_some()
}

/// What an adapted command runs, without the wrapper. For display: it goes by the text alone.
#[cfg(feature = "cli")]
pub(crate) fn unwrapped(command: &str) -> Option<&str> {
    Mark::of(command)?;
    let text = command.rsplit_once("# claude")?.0.trim_end();
    let text = text.strip_prefix("export ").and_then(|rest| rest.split_once("; ")).map_or(text, |(_, rest)| rest);
    let text = text.rsplit_once("); code=$?; ").map_or(text, |(run, _)| run.strip_prefix("reply=$(").unwrap_or(run));
    let text = text.rsplit_once(WITH_EVENT).map_or(text, |(_, run)| run);
    Some(text.strip_suffix(IN_BACKGROUND).unwrap_or(text))
}

impl Wrapper<'_> {
    pub fn is_needed(&self) -> bool {
        self.sets_project_dir || !self.env.is_empty() || self.encloses()
    }

    fn encloses(&self) -> bool {
        self.gate.is_some() || self.answer != Answer::AsItIs || self.fails_closed
    }

    /// The wrapped command, and its length without the mark.
    pub fn around(&self, command: &str, form: Form, mark: Mark) -> (String, usize) {
        let command = if form >= Form::Unparsed { command } else { command.trim_matches([' ', '\t', '\n']) };
        // The wrapper's own tools must not depend on the hook's `PATH` or locale.
        let (outer, inner): (Vec<_>, Vec<_>) =
            self.env.iter().partition(|(name, _)| !self.encloses() || !affects_wrapper(name));
        let project_dir = self.sets_project_dir.then(|| format!("{PROJECT_DIR}=\"$PWD\""));
        let mut text = export(project_dir, &outer);
        if self.encloses() {
            let form = if inner.is_empty() { form } else { form.max(Form::List) };
            text += &self.enclose(&unit(&(export(None, &inner) + command), form), form);
        } else {
            text += &if form >= Form::Unparsed { unit(command, form) } else { command.into() };
        }
        let unmarked = text.len();
        // On the last line of a here-document, a comment would hide the terminator.
        let gap = if command.contains('\n') && !self.encloses() && form < Form::Unparsed { '\n' } else { ' ' };
        (format!("{text}{gap}{mark}"), unmarked)
    }

    fn enclose(&self, unit: &str, form: Form) -> String {
        let mut text = String::new();
        let mut run = unit.to_owned();
        if self.gate.is_some() || self.answer == Answer::Dropped {
            text += "event=$(cat); ";
            run = format!("{WITH_EVENT}{unit}");
        }
        if let Some(gate) = &self.gate {
            text += &format!("{WITH_EVENT}{gate} || exit 0; ");
        }
        text + &match self.answer {
            Answer::Dropped => format!("({run}{IN_BACKGROUND}"),
            Answer::AsksInsteadOfRewriting => format!(
                concat!(
                    r#"reply=$({pad}{run}); code=$?; {closed}case $code:$reply in 2:*) ;; *'"updatedInput"'*'{{'*) "#,
                    r#"printf %s "$reply" | grep -Eq {refusal} || reply={ask}; code=0;; esac; printf '%s\n' "$reply"; exit $code"#
                ),
                pad = if run.starts_with('(') { " " } else { "" },
                run = run,
                closed = if self.fails_closed { "[ $code = 0 ] || code=2; " } else { "" },
                refusal = quote(REFUSAL),
                ask = quote(ASK),
            ),
            Answer::AsItIs if !self.fails_closed => run,
            Answer::AsItIs if form == Form::Simple => format!("{run} || exit 2"),
            // On the left of `||`, `set -e` inside the command would stop working.
            Answer::AsItIs => format!("{run}; [ $? = 0 ] || exit 2"),
        }
    }
}

fn affects_wrapper(name: &str) -> bool {
    matches!(name, "PATH" | "LANG" | "LC_ALL" | "event" | "reply" | "code")
}

fn export(first: Option<String>, values: &[&(&str, &str)]) -> String {
    let all: Vec<_> =
        first.into_iter().chain(values.iter().map(|(name, value)| format!("{name}={}", quote(value)))).collect();
    if all.is_empty() { String::new() } else { format!("export {}; ", all.join(" ")) }
}

/// The command as one element of a pipeline, whose `exit` ends only itself.
fn unit(command: &str, form: Form) -> Cow<'_, str> {
    let pad = if command.starts_with('(') { " " } else { "" };
    match form {
        Form::Simple => command.into(),
        Form::List => format!("({pad}{command})").into(),
        Form::Lines => format!("({pad}{command}\n)").into(),
        Form::Foreign | Form::Unparsed | Form::PastLimits => format!("sh -c {}", quote(command)).into(),
    }
}
