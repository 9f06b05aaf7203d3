//! Everything there is to tell a user, as a stable code and data.

use std::sync::Arc;
use std::{fmt, io};

use serde::Serialize;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Nothing needs doing.
    Note,
    /// Something differs, and may need doing.
    Warning,
    /// Something does not work.
    Error,
}

macro_rules! codes {
    ($($level:ident { $($variant:ident = $name:literal,)* })*) => {
        /// What a finding or an error is about. `docs/findings.md` explains each one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum Code { $($($variant,)*)* }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The stable name, as it appears in JSON.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// How much it matters.
            pub fn level(self) -> Level {
                match self { $($(Self::$variant)|* => Level::$level,)* }
            }
        }
    };
}

codes! {
    Note {
        AllowIgnored = "allow-ignored",
        ArgsJoined = "args-joined",
        AsyncBackgrounded = "async-backgrounded",
        CommandKeepsProjectDir = "command-keeps-project-dir",
        ConditionTranslated = "if-translated",
        DisabledFlagIgnored = "disabled-flag-ignored",
        EnvExported = "env-exported",
        MatcherTranslated = "matcher-translated",
        NoHooksFile = "no-hooks-file",
        NoSettings = "no-settings",
        NotPicked = "not-picked",
        OtherSettings = "other-settings",
        PluginNotInCatalogue = "plugin-not-in-catalogue",
        PromptDenialContinues = "prompt-denial-continues",
        Repaired = "repaired",
        ScriptFindsItself = "script-finds-itself",
        ScriptReadsProjectDir = "script-reads-project-dir",
        ScriptUnread = "script-unread",
        SessionSourcePartial = "session-source-partial",
        StepApproved = "step-approved",
        TimeoutConverted = "timeout-converted",
        TimeoutInMilliseconds = "timeout-in-milliseconds",
        UnknownField = "unknown-field",
    }
    Warning {
        AsyncSkipped = "async-skipped",
        AsyncRewake = "async-rewake",
        CopyOfSkipped = "copy-of-skipped",
        BothForms = "both-forms",
        ClaudeOnlyVariable = "claude-only-variable",
        CommandNotParsed = "command-not-parsed",
        ConditionNeverMatches = "if-never-matches",
        ConditionOnOtherEvent = "if-on-other-event",
        ConditionUntranslatable = "if-untranslatable",
        Credential = "credential",
        DuplicateKey = "duplicate-key",
        EditsHooksFile = "edits-hooks-file",
        EmptyCommand = "empty-command",
        FieldIgnored = "field-ignored",
        HooksDisabled = "hooks-disabled",
        HooksOutsideWrapper = "hooks-outside-wrapper",
        LocalEnvNotCopied = "local-env-not-copied",
        MatcherNeverMatches = "matcher-never-matches",
        MatcherPermissionRule = "matcher-permission-rule",
        MatcherWidens = "matcher-widens",
        NeverSetVariable = "never-set-variable",
        NobodyToAsk = "nobody-to-ask",
        OnFailureTranslated = "on-failure-translated",
        OutputCut = "output-cut",
        PersonalPath = "personal-path",
        PlainCopy = "plain-copy",
        PluginRoot = "plugin-root",
        PowerShell = "powershell",
        PromptOnOtherEvent = "prompt-on-other-event",
        ReadsTranscript = "reads-transcript",
        ReliesOnAllow = "relies-on-allow",
        ReliesOnEnvFile = "relies-on-env-file",
        ReliesOnRemote = "relies-on-remote",
        ReplyAfterFailure = "reply-after-failure",
        ReplyFieldIgnored = "reply-field-ignored",
        ReplyLost = "reply-lost",
        ReturnLimit = "return-limit",
        ScriptChanged = "script-changed",
        ScriptNeedsProjectDir = "script-needs-project-dir",
        ScriptNotBuilt = "script-not-built",
        SessionSourceNever = "session-source-never",
        SourceChanged = "source-changed",
        SourceGone = "source-gone",
        SourceIgnored = "source-ignored",
        TargetNotStrict = "target-not-strict",
        UnknownEvent = "unknown-event",
        UnsupportedEvent = "unsupported-event",
        UnsupportedType = "unsupported-type",
        UpdatedInputAsks = "updated-input-asks",
        UpdatedInputIgnored = "updated-input-ignored",
        UserSettingsLinked = "user-settings-linked",
    }
    Error {
        ArgsNotRun = "args-not-run",
        BadEvent = "bad-event",
        BadRecord = "bad-record",
        CannotIsolate = "cannot-isolate",
        CannotRead = "cannot-read",
        CannotStart = "cannot-start",
        CannotWrite = "cannot-write",
        CommandTooComplex = "command-too-complex",
        EditedSinceImport = "edited-since-import",
        EditFailed = "edit-failed",
        FileChanged = "file-changed",
        HomeIsNotAProject = "home-is-not-a-project",
        HookFailed = "hook-failed",
        HookTimedOut = "hook-timed-out",
        InvalidJson = "invalid-json",
        InvalidPattern = "invalid-pattern",
        InvalidReply = "invalid-reply",
        LimitExceeded = "limit-exceeded",
        LinkLeadsOutside = "link-leads-outside",
        MalformedHook = "malformed-hook",
        MergeConflict = "merge-conflict",
        ModelFailed = "model-failed",
        NoModel = "no-model",
        NoStateFolder = "no-state-folder",
        NotAFile = "not-a-file",
        NotAPlugin = "not-a-plugin",
        NotText = "not-text",
        NotTrusted = "not-trusted",
        PatternTooCostly = "pattern-too-costly",
        ProjectDirUnset = "project-dir-unset",
        ScriptCrlf = "script-crlf",
        ScriptMissing = "script-missing",
        ScriptNotExecutable = "script-not-executable",
        StateUnusable = "state-unusable",
        TargetIsSource = "target-is-source",
        TypeNotRun = "type-not-run",
        WrongShape = "wrong-shape",
    }
}

/// A file, and perhaps a line in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// From the project folder, for a file inside it.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: Option<usize>,
}

impl Place {
    pub(crate) fn file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: None }
    }

    pub(crate) fn line(file: &Arc<str>, line: usize) -> Self {
        Self { file: file.clone(), line: Some(line) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

/// One thing to tell the user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub code: Code,
    /// Where to look.
    pub place: Option<Place>,
    /// Named values for the message. They come from users' files, so escape them for a terminal.
    pub details: Vec<(&'static str, String)>,
}

impl Code {
    pub(crate) fn at(self, place: &Place) -> Finding {
        Finding { place: Some(place.clone()), ..self.into() }
    }

    pub(crate) fn with(self, name: &'static str, value: impl ToString) -> Finding {
        Finding::from(self).with(name, value)
    }
}

impl From<Code> for Finding {
    fn from(code: Code) -> Self {
        Self { code, place: None, details: Vec::new() }
    }
}

impl Finding {
    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.details.push((name, value.to_string()));
        self
    }

    /// Adds the system's own words, and a keyword for the causes that a catalogue translates.
    pub(crate) fn caused_by(self, cause: &io::Error) -> Self {
        let kind = match cause.kind() {
            io::ErrorKind::NotFound => "missing",
            io::ErrorKind::PermissionDenied => "denied",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "full",
            io::ErrorKind::ReadOnlyFilesystem => "read-only",
            io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => "not-a-folder",
            _ => "other",
        };
        self.with("kind", kind).with("cause", cause)
    }

    /// The level of its code.
    pub fn level(&self) -> Level {
        self.code.level()
    }
}

/// For logs: the place, the code and the details, with no words of any language.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.place.iter().try_for_each(|place| write!(out, "{place}: "))?;
        out.write_str(self.code.name())?;
        self.details.iter().try_for_each(|(name, value)| write!(out, " {name}={value:?}"))
    }
}
