//! An event, as a host describes it and as a hook reads it.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::platform::NULL_DEVICE;
use crate::runtime::{Code, Error, Event, Result, tool_name};

pub(super) fn bad(problem: &str, name: &str) -> Error {
    Code::BadEvent.with("problem", problem).with("name", name).into()
}

/// An event and its fields, in Claude Code's names. The engine fills in those left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    event: Event,
    fields: Map<String, Value>,
}

impl Payload {
    /// An event with no fields of its own yet.
    pub fn new(event: Event) -> Self {
        Self { event, fields: Map::new() }.with("hook_event_name", event.name())
    }

    /// A step of `tool`, with a harmless input of the shape that the tool has, and a result if the event has one.
    pub fn step(event: Event, tool: &str, input: Map<String, Value>) -> Self {
        let mut whole = match tool {
            "Bash" | "Shell" => json!({"command": "true"}),
            "Write" => json!({"file_path": "example.txt", "content": "example\n"}),
            "Edit" => {
                json!({"file_path": "example.txt", "old_string": "old", "new_string": "new", "replace_all": false})
            }
            "Read" => json!({"file_path": "example.txt"}),
            "NotebookEdit" => json!({"notebook_path": "example.ipynb", "new_source": "pass"}),
            "Glob" | "Grep" => json!({"pattern": "example"}),
            "Agent" | "Task" => {
                json!({"description": "Example", "prompt": "Say hello", "subagent_type": "general-purpose"})
            }
            "WebFetch" => json!({"url": "https://example.com/", "prompt": "Summarise"}),
            "WebSearch" => json!({"query": "example"}),
            _ => json!({}),
        };
        input.into_iter().for_each(|(name, value)| whole[name] = value);
        let response = match whole.get("file_path") {
            Some(path) => json!({"filePath": path}),
            None if whole.get("command").is_some() => json!({"stdout": "", "stderr": "", "interrupted": false}),
            None => json!({}),
        };
        let step = Self::new(event).with("tool_name", tool).with("tool_input", whole);
        if event == Event::PostToolUse { step.with("tool_response", response) } else { step }
    }

    /// Checks a JSON object from a host.
    pub fn from_json(value: Value) -> Result<Self> {
        let Value::Object(fields) = value else { return Err(bad("object", "event")) };
        let name =
            fields.get("hook_event_name").and_then(Value::as_str).ok_or_else(|| bad("string", "hook_event_name"))?;
        let event = Event::from_name(name).ok_or_else(|| bad("event", &name.chars().take(80).collect::<String>()))?;
        if event.is_step() && !fields.get("tool_name").is_some_and(Value::is_string) {
            return Err(bad("string", "tool_name"));
        }
        if fields.get("tool_input").is_some_and(|input| !input.is_object()) {
            return Err(bad("object", "tool_input"));
        }
        Ok(Self { event, fields })
    }

    /// Sets a field.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// Which event it is.
    pub fn event(&self) -> Event {
        self.event
    }

    /// All of its fields.
    pub fn fields(&self) -> &Map<String, Value> {
        &self.fields
    }

    /// What matchers are compared with: the tool's name, the source, and so on.
    pub fn subject(&self) -> Option<&str> {
        let subject = self.text(self.event.subject()?);
        Some(if self.event == Event::FileChanged {
            subject.rsplit(['/', '\\']).next().unwrap_or(subject)
        } else {
            subject
        })
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.fields.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn input(&self) -> &Value {
        self.fields.get("tool_input").unwrap_or(&Value::Null)
    }

    pub(super) fn is_from_subagent(&self) -> bool {
        !self.text("agent_id").is_empty()
    }

    pub(super) fn or(&mut self, name: &str, default: impl Into<Value>) {
        if self.fields.get(name).is_none_or(Value::is_null) {
            self.fields.insert(name.to_owned(), default.into());
        }
    }

    /// Makes it what a hook would get from the agent.
    pub(super) fn complete(&mut self, project: &Path, session: &str, number: u64) {
        self.or("session_id", session);
        self.or("transcript_path", NULL_DEVICE);
        self.or("cwd", project.to_string_lossy());
        let own: &[(&str, &str)] = match self.event {
            Event::SessionStart => &[("source", "startup")],
            Event::UserPromptSubmit | Event::UserPromptExpansion => &[("permission_mode", "default"), ("prompt", "")],
            Event::Stop | Event::SubagentStop => &[("permission_mode", "default"), ("last_assistant_message", "")],
            Event::StopFailure => &[("error", "unknown"), ("last_assistant_message", "")],
            Event::PreCompact | Event::PostCompact => &[("trigger", "auto")],
            event if event.is_step() => &[("permission_mode", "default")],
            _ => &[],
        };
        own.iter().for_each(|&(name, value)| self.or(name, value));
        if self.event.is_step() {
            self.complete_step(number);
        }
    }

    fn complete_step(&mut self, number: u64) {
        self.or("tool_name", "");
        self.or("tool_input", Map::new());
        self.or("tool_use_id", format!("step_{number}"));
        if self.event == Event::PostToolUse {
            self.or("tool_response", Map::new());
        }
        self.fields["tool_name"] = tool_name(self.text("tool_name")).into();
        // The arguments of a connection's tool are its own business.
        if !self.text("tool_name").starts_with("mcp__") {
            let folder = Path::new(self.text("cwd")).to_owned();
            for field in ["file_path", "notebook_path"] {
                if let Some(Value::String(path)) = self.fields["tool_input"].get_mut(field)
                    && Path::new(path).is_relative()
                {
                    *path = folder.join(path.trim_start_matches("./")).to_string_lossy().into_owned();
                }
            }
        }
    }
}
