//! One hook, as one dialect reads it.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::condition::{Condition, MAX_RULE_BYTES};
use super::dialect::Dialect;
use super::event::Event;
use super::finding::{Code, Finding, Place};
use super::matcher::Matcher;
use super::secrets::mask_credentials;
use crate::shell;

/// A hook's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A shell command.
    Command,
    /// A question to a model.
    Prompt,
    /// Any other, or none.
    Other,
}

/// What the hooks of one `{"matcher": …, "hooks": […]}` entry share.
#[derive(Debug)]
pub(crate) struct Group {
    pub dialect: Dialect,
    pub event_name: Arc<str>,
    pub event: Option<Event>,
    /// Its position in the event's list.
    pub index: usize,
    pub matcher_text: Option<String>,
    pub matcher: Arc<Matcher>,
    /// Its members other than `matcher` and `hooks`.
    pub extra: Vec<(String, Value)>,
    pub size: usize,
}

/// One handler in a hooks file, whether or not it can run.
#[derive(Debug)]
pub struct Hook {
    pub(crate) place: Place,
    pub(crate) group: Arc<Group>,
    /// Its position in the group.
    pub(crate) index: usize,
    pub(crate) fields: Map<String, Value>,
    pub(crate) skipped: Option<Box<Finding>>,
}

impl Hook {
    /// The file and line where it starts.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The event's name as written, which need not be a real one.
    pub fn event_name(&self) -> &str {
        &self.group.event_name
    }

    /// The event, if Claude Code has one of that name.
    pub fn event(&self) -> Option<Event> {
        self.group.event
    }

    /// The matcher as written.
    pub fn matcher(&self) -> Option<&str> {
        self.group.matcher_text.as_deref()
    }

    /// Its `type`.
    pub fn kind(&self) -> Kind {
        match self.text("type") {
            Some("command") => Kind::Command,
            Some("prompt") => Kind::Prompt,
            _ => Kind::Other,
        }
    }

    /// Why the agent whose file this is does not run it.
    pub fn skipped(&self) -> Option<&Finding> {
        self.skipped.as_deref()
    }

    /// What it does, for display: the command with any `args`, the prompt, the URL or the tool.
    ///
    /// Credentials in a hook from `settings.local.json` are masked.
    pub fn summary(&self) -> Cow<'_, str> {
        let summary = match self.kind() {
            Kind::Command => self.shell_text(),
            Kind::Prompt => self.body().into(),
            Kind::Other => ["command", "prompt", "url", "tool"]
                .iter()
                .find_map(|field| self.text(field))
                .unwrap_or_default()
                .into(),
        };
        if self.is_local() { mask_credentials(&summary).into_owned().into() } else { summary }
    }

    pub(crate) fn is_local(&self) -> bool {
        &*self.place.file == super::LOCAL_SETTINGS
    }

    /// A field as written, whether or not the dialect knows it. Handlers have few, so a scan beats a hash.
    pub(crate) fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.field(name)?.as_str()
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.field(name) == Some(&Value::Bool(true))
    }

    /// Whether the hook has the field and its dialect acts on it.
    pub(crate) fn obeys(&self, name: &str) -> bool {
        self.field(name).is_some() && self.group.dialect.rules().knows(name)
    }

    /// The command or the prompt.
    pub(crate) fn body(&self) -> &str {
        self.text(if self.kind() == Kind::Command { "command" } else { "prompt" }).unwrap_or_default()
    }

    pub(crate) fn args(&self) -> Option<Vec<&str>> {
        let args = self.field("args").filter(|_| self.kind() == Kind::Command)?.as_array()?;
        Some(args.iter().filter_map(Value::as_str).collect())
    }

    /// The command and its `args` as one shell command.
    pub(crate) fn shell_text(&self) -> Cow<'_, str> {
        self.args().map_or(self.body().into(), |args| shell::exec_form(self.body(), &args).into())
    }

    /// The text of `if`. An empty one narrows nothing.
    pub(crate) fn rule(&self) -> Option<&str> {
        self.text("if").filter(|rule| !rule.is_empty())
    }

    pub(crate) fn condition(&self) -> Option<Condition> {
        Condition::parse(self.rule()?)
    }

    pub(crate) fn is_async(&self) -> bool {
        self.kind() == Kind::Command && self.flag("async")
    }

    /// Whether `"onFailure": "block"` has an effect on it in Claude Code.
    pub(crate) fn fails_closed(&self) -> bool {
        self.text("onFailure") == Some("block")
            && self.kind() == Kind::Command
            && !self.is_async()
            && self.event().is_some_and(Event::can_fail_closed)
    }

    pub(crate) fn needs_powershell(&self) -> bool {
        self.text("shell") == Some("powershell") && self.kind() == Kind::Command && self.args().is_none()
    }

    /// Whether the hook does something else if this field of Claude Code's is ignored.
    pub(crate) fn depends_on(&self, field: &str) -> bool {
        match field {
            "if" => self.rule().is_some(),
            "onFailure" => self.fails_closed(),
            "shell" => self.needs_powershell(),
            "asyncRewake" | "continueOnBlock" => self.flag(field),
            _ => false,
        }
    }

    /// Claude Code refuses such a hook unless a plugin brings it.
    pub(crate) fn names_plugin_root(&self) -> bool {
        self.kind() == Kind::Command && self.shell_text().contains("${CLAUDE_PLUGIN_ROOT}")
    }

    pub(crate) fn timeout_field(&self) -> Option<f64> {
        self.field("timeout")?.as_f64()
    }

    /// How long it may run.
    pub fn timeout(&self) -> Duration {
        let has_short_default = self.kind() == Kind::Prompt || self.event() == Some(Event::UserPromptSubmit);
        self.group.dialect.rules().duration(self.timeout_field().unwrap_or(if has_short_default {
            30.0
        } else {
            600.0
        }))
    }

    /// The first field that makes the entry invalid, and what it should be.
    pub(super) fn invalid_field(&self) -> Option<(&'static str, &'static str)> {
        fn is_text(value: &Value) -> bool {
            value.as_str().is_some_and(|text| !text.contains('\0'))
        }
        type Check = fn(&Value) -> bool;
        const CHECKS: [(&str, &str, Check); 12] = [
            ("command", "string", is_text),
            ("prompt", "string", is_text),
            ("model", "string", is_text),
            ("if", "string", is_text),
            ("statusMessage", "string", is_text),
            ("timeout", "positive", |value| value.as_f64().is_some_and(|number| number > 0.0)),
            ("args", "strings", |value| value.as_array().is_some_and(|args| args.iter().all(is_text))),
            ("shell", "shell", |value| value == "bash" || value == "powershell"),
            ("onFailure", "failure", |value| value == "block" || value == "continue"),
            ("async", "boolean", Value::is_boolean),
            ("asyncRewake", "boolean", Value::is_boolean),
            ("continueOnBlock", "boolean", Value::is_boolean),
        ];
        let required = match self.text("type") {
            Some("command") => "command",
            Some("prompt" | "agent") => "prompt",
            Some("http") => "url",
            Some("mcp_tool") => "tool",
            _ => return Some(("type", "type")),
        };
        if self.field(required).is_none() {
            return Some((required, "string"));
        }
        let rules = self.group.dialect.rules();
        self.fields.iter().find_map(|(name, value)| {
            let (name, expected, check) = CHECKS.iter().find(|check| check.0 == name)?;
            (!check(value) && rules.knows(name)).then_some((*name, *expected))
        })
    }

    /// Why `dialect` has no use for a well-formed hook of this event, type and matcher.
    pub(crate) fn unsupported_in(&self, dialect: Dialect) -> Option<Finding> {
        let (rules, here) = (dialect.rules(), |code: Code| code.at(&self.place));
        let Some(event) = self.event() else {
            let meant = Event::from_any_case(self.event_name());
            return Some(
                here(Code::UnknownEvent)
                    .with("event", self.event_name())
                    .with("meant", meant.map_or("none", |event| event.name())),
            );
        };
        let kind = self.text("type").unwrap_or_default();
        let matcher = self.matcher().unwrap_or_default();
        let starts = |source: &&str| self.group.matcher.matches(source) != Ok(false);
        Some(match &*self.group.matcher {
            _ if !dialect.fires(event) => here(Code::UnsupportedEvent).with("event", event.name()),
            _ if !rules.types.contains(&kind) => here(Code::UnsupportedType).with("type", kind),
            _ if self.kind() == Kind::Prompt && !event.takes_prompt_hooks() => {
                here(Code::PromptOnOtherEvent).with("event", event.name())
            }
            Matcher::Invalid(cause) => here(Code::InvalidPattern).with("matcher", matcher).with("cause", cause),
            _ if event == Event::SessionStart && !rules.session_sources.iter().any(starts) => {
                here(Code::SessionSourceNever)
                    .with("matcher", matcher)
                    .with("agent", dialect.product())
                    .with("sources", rules.session_sources.join(", "))
            }
            _ => return None,
        })
    }

    /// Why the engine will not start a hook that its dialect selects.
    pub(crate) fn refused(&self) -> Option<Finding> {
        // Without its arguments, an interpreter would take the event for its program.
        let has_args = self.kind() == Kind::Command && self.field("args").is_some();
        (has_args && !self.obeys("args")).then(|| Code::ArgsNotRun.at(&self.place))
    }

    /// Why its own dialect never runs a well-formed hook.
    pub(super) fn never_runs(&self) -> Option<Finding> {
        let (dialect, here) = (self.group.dialect, |code: Code| Some(code.at(&self.place)));
        if let Some(unsupported) = self.unsupported_in(dialect) {
            return Some(unsupported);
        }
        if let Some(rule) = self.rule().filter(|_| self.obeys("if")) {
            if !self.event().is_some_and(Event::is_step) {
                return here(Code::ConditionOnOtherEvent).map(|finding| finding.with("event", self.event_name()));
            }
            if rule.len() > MAX_RULE_BYTES {
                return here(Code::LimitExceeded)
                    .map(|finding| finding.with("what", "rule").with("limit", MAX_RULE_BYTES));
            }
            if self
                .condition()
                .is_none_or(|condition| self.group.matcher.selects(&condition.tool, dialect) == Ok(false))
            {
                return here(Code::ConditionNeverMatches).map(|finding| finding.with("rule", rule));
            }
        }
        match self.kind() {
            Kind::Command if self.is_async() && !self.obeys("async") => here(Code::AsyncSkipped),
            Kind::Command | Kind::Prompt if self.body().trim().is_empty() => here(Code::EmptyCommand),
            _ => None,
        }
    }
}
