//! `trust`: approve the hooks for this program's engine, ask about that, or take it back.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::check::show_audit;
use crate::cli::args::Trust;
use crate::cli::ui::{Page, Ui};
use crate::cli::view::diff::{self, Purpose};
use crate::cli::view::table::Fit;
use crate::cli::view::{findings, json::VERSION};
use crate::cli::words::printable;
use crate::cli::{Exit, prompt};
use crate::migrate;
use crate::runtime::trust::{self, State, Status};
use crate::runtime::{Config, Dialect, LOCAL_SETTINGS, Project, Result, mask_credentials};

#[derive(Serialize)]
pub(super) struct TrustJson<'a> {
    trusted: bool,
    files: Vec<FileJson<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    file: &'a str,
    state: State,
    changed_scripts: Vec<&'a str>,
}

impl<'a> TrustJson<'a> {
    pub fn of(statuses: &'a [Status]) -> Self {
        let files = statuses.iter().map(|status| FileJson {
            file: &status.file,
            state: status.state,
            changed_scripts: status
                .changed_scripts
                .iter()
                .filter_map(|finding| Some(&*finding.place.as_ref()?.file))
                .collect(),
        });
        Self { trusted: is_trusted(statuses), files: files.collect() }
    }
}

fn is_trusted(statuses: &[Status]) -> bool {
    !statuses.is_empty() && statuses.iter().all(|status| status.state == State::Trusted)
}

pub(in crate::cli) fn run(project: &Project, options: &Trust, ui: &mut Ui) -> Result<Exit> {
    if options.revoke {
        let revoked = trust::revoke(project, options.dialect)?;
        ui.result().say(if revoked { "trust-revoked" } else { "trust-none-to-revoke" });
        if ui.is_json() {
            ui.out.json(&json!({"version": VERSION, "trusted": false, "revoked": revoked}));
        }
        return Ok(Exit::Done);
    }
    let config = match Config::load(project, options.dialect) {
        Ok(config) => Arc::new(config),
        // A file that cannot be read is not the one that was approved.
        Err(error) if options.status => return Ok(ui.fail(&error).min(Exit::No)),
        Err(error) => return Err(error),
    };
    let mut statuses = trust::status(&config)?;
    let exit = if statuses.is_empty() {
        findings::list(&mut ui.remarks(), 0, config.findings().chain([&config.no_file_note()]));
        if options.status { Exit::No } else { Exit::Done }
    } else if options.status {
        show_status(&mut ui.result(), &statuses, options.dialect);
        if is_trusted(&statuses) { Exit::Done } else { Exit::No }
    } else {
        approve(&config, &mut statuses, options, ui)?
    };
    if ui.is_json() {
        let TrustJson { trusted, files } = TrustJson::of(&statuses);
        ui.out.json(&json!({"version": VERSION, "trusted": trusted, "files": files}));
    }
    Ok(exit)
}

fn approve(config: &Arc<Config>, statuses: &mut [Status], options: &Trust, ui: &mut Ui) -> Result<Exit> {
    let mut page = ui.result();
    show_audit(&mut page, &migrate::audit(config), Fit::Whole);
    // These reach every hook, and `PATH` alone can change what each of them runs.
    let env = config.files.iter().flat_map(|file| file.env.iter().map(|pair| (&*file.name, pair)));
    let shown = |(file, (name, value)): (&str, (&String, &String))| {
        if file == LOCAL_SETTINGS && name != "PATH" { format!("{name}=…") } else { format!("{name}={value}") }
    };
    let env: Vec<_> = env.map(shown).collect();
    if !env.is_empty() {
        page.say("trust-env");
        env.iter().for_each(|pair| page.screen.line(&format!("  {}", printable(&mask_credentials(pair)))));
        page.blank();
    }
    for status in statuses.iter() {
        if let Some((approved, present)) = &status.change {
            page.say("trust-changes");
            let purpose = if &*status.file == LOCAL_SETTINGS { Purpose::Private } else { Purpose::Reading };
            diff::show(
                page.screen,
                &crate::document::unified_diff(&status.file, Some(approved), Some(present), &[]),
                purpose,
            );
            page.blank();
        }
        findings::list(&mut page, 0, &status.changed_scripts);
    }
    if is_trusted(statuses) && statuses.iter().all(|status| status.changed_scripts.is_empty()) {
        page.say("trust-already");
        return Ok(Exit::Done);
    }
    if let Err(exit) = prompt::confirm(ui, options.consent, &ui.words.say("ask-trust")) {
        return Ok(exit);
    }
    trust::grant(config)?;
    for status in statuses {
        (status.state, status.changed_scripts) = (State::Trusted, Vec::new());
    }
    let done = ui.words.fill("trust-granted", [("agent", config.dialect().product())]);
    ui.result().screen.paragraph(0, &done);
    Ok(Exit::Done)
}

pub(super) fn show_status(page: &mut Page, statuses: &[Status], dialect: Dialect) {
    for status in statuses {
        let key = match status.state {
            State::Trusted => "status-trusted",
            State::Changed => "status-changed",
            State::Untrusted => "status-untrusted",
        };
        page.screen
            .paragraph(0, &page.words.fill(key, [("file", &*status.file), ("command", trust::command(dialect))]));
        findings::list(page, 0, &status.changed_scripts);
    }
}
