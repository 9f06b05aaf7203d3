//! Anthropic's Messages API, and any server that speaks OpenAI's chat completions.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Model, Question};
use crate::engine::MIN_SECRET_BYTES;
use crate::runtime::hide_keys;

/// The variables that hold keys. Pass their values to [`Engine::hiding`](crate::engine::Engine::hiding).
pub const KEY_VARIABLES: [&str; 3] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY"];

const MAX_ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const MAX_REPLY_BYTES: u64 = 1024 * 1024;
const MAX_REPLY_TOKENS: u32 = 1024;

/// Which protocol a server speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// `POST {base}/v1/messages`
    Anthropic,
    /// `POST {base}/chat/completions`
    OpenAi,
}

/// A model behind HTTP. It uses the system's certificate store and proxy variables.
pub struct HttpModel {
    api: Api,
    url: String,
    headers: Vec<(&'static str, String)>,
    default_model: String,
    agent: OnceLock<ureq::Agent>,
}

struct Failure {
    cause: String,
    /// `Some` if the request may be tried again, with the pause that the server asks for.
    retry: Option<Option<Duration>>,
}

impl HttpModel {
    /// The server that `SVEDUM_HOOKS_PROVIDER` chooses, or `None` if it is not `anthropic` or `openai`.
    pub fn from_env() -> Option<Self> {
        let variable = |name: &str| {
            std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let api = match &*variable("SVEDUM_HOOKS_PROVIDER")?.to_lowercase() {
            "anthropic" => Api::Anthropic,
            "openai" => Api::OpenAi,
            _ => return None,
        };
        Some(Self::new(api, variable))
    }

    /// `setting` is asked for `SVEDUM_HOOKS_MODEL` and for the API's usual key and base URL variables.
    pub fn new(api: Api, setting: impl Fn(&str) -> Option<String>) -> Self {
        let bearer = |name| setting(name).map(|key| format!("Bearer {key}"));
        let (base, path, model, headers) = match api {
            Api::Anthropic => (
                setting("ANTHROPIC_BASE_URL").unwrap_or_else(|| "https://api.anthropic.com".to_owned()),
                "/v1/messages",
                "claude-haiku-4-5",
                [
                    ("x-api-key", setting("ANTHROPIC_API_KEY")),
                    ("authorization", bearer("ANTHROPIC_AUTH_TOKEN")),
                    ("anthropic-version", Some("2023-06-01".to_owned())),
                ],
            ),
            Api::OpenAi => (
                setting("OPENAI_BASE_URL").unwrap_or_else(|| "https://api.openai.com/v1".to_owned()),
                "/chat/completions",
                "gpt-4.1-mini",
                [
                    ("authorization", bearer("OPENAI_API_KEY")),
                    ("openai-project", setting("OPENAI_PROJECT_ID")),
                    ("openai-organization", setting("OPENAI_ORG_ID")),
                ],
            ),
        };
        Self {
            api,
            url: format!("{}{path}", base.trim_end_matches('/')),
            headers: headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
            default_model: setting("SVEDUM_HOOKS_MODEL").unwrap_or_else(|| model.to_owned()),
            agent: OnceLock::new(),
        }
    }

    fn agent(&self) -> &ureq::Agent {
        self.agent.get_or_init(|| {
            let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
            let is_local = self
                .url
                .parse::<Uri>()
                .is_ok_and(|url| matches!(url.host(), Some("localhost" | "127.0.0.1" | "[::1]")));
            let proxy = if is_local { None } else { ureq::Proxy::try_from_env() };
            // A redirect would carry the key to another host.
            ureq::Agent::config_builder()
                .tls_config(tls.build())
                .proxy(proxy)
                .max_redirects(0)
                .http_status_as_error(false)
                .build()
                .into()
        })
    }

    fn body(&self, question: &Question) -> Value {
        let model = question.model.as_ref().unwrap_or(&self.default_model);
        let schema = json!({
            "type": "object",
            "properties": {"ok": {"type": "boolean"}, "reason": {"type": "string"}},
            "required": ["ok", "reason"],
            "additionalProperties": false,
        });
        let asked = json!({"role": "user", "content": question.text});
        match self.api {
            Api::Anthropic => json!({
                "model": model,
                "max_tokens": MAX_REPLY_TOKENS,
                "system": question.instructions,
                "messages": [asked],
                "output_config": {"format": {"type": "json_schema", "schema": schema}},
            }),
            Api::OpenAi => json!({
                "model": model,
                "messages": [{"role": "system", "content": question.instructions}, asked],
                "response_format": {"type": "json_schema", "json_schema": {"name": "hook_check", "strict": true, "schema": schema}},
            }),
        }
    }

    fn attempt(&self, body: &str, deadline: Instant) -> Result<String, Failure> {
        let broken = |error: ureq::Error| Failure {
            retry: matches!(error, ureq::Error::Io(_) | ureq::Error::ConnectionFailed).then_some(None),
            cause: error.to_string(),
        };
        let request = self
            .headers
            .iter()
            .fold(self.agent().post(&self.url), |request, (name, value)| request.header(*name, value));
        let request = request
            .content_type("application/json")
            .config()
            .timeout_global(Some(deadline.saturating_duration_since(Instant::now())))
            .build();
        let mut response = request.send(body).map_err(broken)?;
        let header = |name: &str| response.headers().get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
        let pause = header("retry-after-ms")
            .map(|ms| ms / 1000.0)
            .or_else(|| header("retry-after"))
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let text = response
            .body_mut()
            .with_config()
            .limit(MAX_REPLY_BYTES)
            .lossy_utf8(true)
            .read_to_string()
            .map_err(broken)?;
        let reply: Value = serde_json::from_str(&text).unwrap_or_default();
        let error = &reply["error"];
        if response.status().is_success() && reply.is_object() && error.is_null() {
            let content = match self.api {
                Api::Anthropic => reply["content"]
                    .as_array()
                    .and_then(|blocks| blocks.iter().find(|block| block["type"] == "text"))
                    .map(|block| &block["text"]),
                Api::OpenAi => reply.pointer("/choices/0/message/content"),
            };
            return Ok(content.and_then(Value::as_str).unwrap_or_default().to_owned());
        }
        // OpenRouter can report an error under status 200, with the real one inside.
        let status = error["code"]
            .as_u64()
            .filter(|_| response.status().is_success())
            .unwrap_or(response.status().as_u16().into());
        let may_pass = matches!(status, 408 | 429 | 500..) && error["code"] != "insufficient_quota";
        let message = error["message"].as_str().or(error.as_str()).unwrap_or(&text);
        Err(Failure { cause: self.without_keys(format!("HTTP {status} {message}")), retry: may_pass.then_some(pause) })
    }

    /// Servers quote a key that they reject.
    fn without_keys(&self, text: String) -> String {
        let keys = self.headers.iter().filter(|(name, _)| matches!(*name, "x-api-key" | "authorization"));
        let keys =
            keys.map(|(_, value)| value.trim_start_matches("Bearer ")).filter(|key| key.len() >= MIN_SECRET_BYTES);
        hide_keys(&text, keys).trim_end().chars().take(500).collect()
    }
}

impl Model for HttpModel {
    fn answer(&self, question: &Question) -> Result<String, String> {
        let body = self.body(question).to_string();
        let mut attempts = 0;
        loop {
            let Failure { cause, retry } = match self.attempt(&body, question.deadline) {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let pause = retry.map(|asked| asked.unwrap_or(FIRST_PAUSE * 2_u32.pow(attempts)));
            attempts += 1;
            match pause {
                Some(pause)
                    if attempts < MAX_ATTEMPTS
                        && pause < question.deadline.saturating_duration_since(Instant::now()) =>
                {
                    std::thread::sleep(pause)
                }
                _ => return Err(cause),
            }
            if question.is_abandoned() {
                return Err(cause);
            }
        }
    }
}
