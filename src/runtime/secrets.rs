//! Recognises what belongs to one person and not in a shared file: credentials and home paths.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use super::finding::{Code, Finding};
use super::hook::Hook;

/// In each alternative, the one group is the secret part. Every group matches ASCII alone.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    const QUOTE: &str = r#"(?:\\?["'])?"#;
    const VALUE: &str = r"([A-Za-z0-9][A-Za-z0-9_./+=:!@#%^*~-]{5,})";
    const NAME: &str = r"(?i:token|secret|passw(?:or)?d|passphrase|pwd|[_-]pass|api[_-]?key|[_-]key|auth|credentials?)";
    let alternatives = [
        r"\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|hf_|npm_|pypi-|AIza|ya29\.|y[0-3]_|AQVN|SG\.|lin_api_|ntn_|tk_|whsec_)([\w.-]{12,})",
        r"\b(?:AKIA|ASIA)([A-Z0-9]{16})",
        r"\beyJ([\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?)",
        r"(?:\b|bot)\d{6,12}:([\w-]{30,})",
        r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|webhook\.office\.com|hooks\.zapier\.com|hc-ping\.com|api\.day\.app)/([\w/@.-]{8,})",
        r"://[\w.%+-]*:([\w.%+!*~^#=-][\w.%+!*~^#=$@-]{2,})@",
        r"\b(?i:bearer|basic|token|oauth|api-key) +([\w.+/=~-]*[0-9][\w.+/=~-]{7,}|[\w.+/=~-]{7,}[0-9][\w.+/=~-]*|[\w.+/=~-]{20,})",
        r"(?i:authorization)\W+\w+ +([\w.+/=~-]{6,})",
        r"PRIVATE KEY-----((?:[\w+/=\s]|\\n){16,})",
        &format!(r"(?:-u|--user) +{QUOTE}[\w.@-]+:([A-Za-z][\w.!@#%^*+=/-]{{3,}})"),
        &format!(r"(?:sshpass +-p *|mysql\w* .*?-p){QUOTE}{VALUE}"),
        &format!(r"(?:{NAME}|[?&](?:key|sig)){QUOTE}(?:=|: *){QUOTE}{VALUE}"),
        &format!(r#"--?[\w-]*{NAME}(?: +|\\?", *){QUOTE}{VALUE}"#),
    ];
    Regex::new(&alternatives.join("|")).expect("the pattern is valid")
});

fn credentials(text: &str) -> impl Iterator<Item = Range<usize>> {
    CREDENTIAL.captures_iter(text).filter_map(|found| {
        let secret = found.iter().skip(1).flatten().next()?;
        let is_file = crate::shell::Language::of_file(secret.as_str()).is_some()
            || [".json", ".pem", ".txt", ".env"].iter().any(|end| secret.as_str().ends_with(end));
        (!is_file).then(|| secret.range())
    })
}

fn has_credential(text: &str) -> bool {
    credentials(text).next().is_some()
}

/// `text` with an asterisk for each character of anything that looks like a credential.
pub fn mask_credentials(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::from(text);
    for secret in credentials(text) {
        masked.to_mut().replace_range(secret.clone(), &"*".repeat(secret.len()));
    }
    masked
}

impl Hook {
    /// Only the local file counts: what is in the shared one is committed already.
    pub(crate) fn holds_credential(&self) -> bool {
        let has_one = |name: &String, value: &Value| {
            has_credential(&format!("{name}: {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        };
        self.is_local()
            && (has_credential(&self.shell_text())
                || self.fields.iter().any(|(name, value)| has_one(name, value))
                || self.group.extra.iter().any(|(name, value)| has_one(name, value)))
    }

    /// A path in a hook from the local file that the user's teammates will not have.
    pub(crate) fn personal_path(&self) -> Option<Finding> {
        const HOMES: [&str; 8] = ["/home/", "/Users/", "/root/", "~/", "$HOME/", "${HOME}/", r"C:\Users\", "C:/Users/"];
        let text = self.is_local().then(|| self.shell_text().replace(['"', '\''], ""))?;
        let mut words = text.split([' ', '\t', '\n', '=', ';', '(', ')', '<', '>', '|', '&']);
        let path = words.find(|word| HOMES.iter().any(|home| word.starts_with(home)))?;
        Some(Code::PersonalPath.at(&self.place).with("path", path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_masked() {
        let value = "Zx81kQp0Lm4vTy7wRb2cNd5f";
        for before in [
            "curl -H 'Authorization: Bearer ",
            "curl -H \"X-Api-Key: ",
            "GITHUB_TOKEN=",
            "export DB_PASSWORD='",
            "gh auth login --with-token ghp_",
            "notify --api-key ",
            "curl https://hooks.slack.com/services/",
            "curl 'https://example.test/send?key=",
            "curl -u admin:",
            "curl https://api.telegram.org/bot123456789:AAAAAAAA",
        ] {
            let masked = mask_credentials(&format!("{before}{value} rest")).into_owned();
            assert!(!masked.contains(&value[..6]) && masked.ends_with("* rest"), "{masked}");
        }
        assert_eq!(mask_credentials("psql postgres://app:hunter2@db/x"), "psql postgres://app:*******@db/x");
    }

    #[test]
    fn talk_of_credentials_is_not_one() {
        for text in [
            "curl -H \"Authorization: Bearer $TOKEN\"",
            "TOKEN=$(cat ~/.token) ./notify.sh",
            "grep -qE 'sk_live_|ghp_[A-Za-z0-9]{36}|password=' && exit 2",
            "python3 check-secret scripts/scan.py",
            "./risk-assessment-for-every-step.sh --token-limit 100000",
            "SSH_KEY=~/.ssh/id_ed25519 deploy",
            "psql postgres://app:$PASSWORD@db/x",
            "docker run -u 1000:1000 lint",
        ] {
            assert!(!has_credential(text), "{text}");
        }
    }
}
