//! `check`: what the agent will run, what it skips and why. Runs nothing.

use std::sync::Arc;

use serde::Serialize;

use super::trust::{TrustJson, show_status};
use crate::cli::Exit;
use crate::cli::args::Hooks;
use crate::cli::screen::{BOLD, GREEN, RED, YELLOW};
use crate::cli::ui::{Page, Ui};
use crate::cli::view::findings;
use crate::cli::view::json::{self, FindingJson, Judged};
use crate::cli::view::table::{self, Fit, Row, Sign};
use crate::cli::words::printable;
use crate::migrate::{self, Audit, AuditedHook};
use crate::runtime::{Config, Dialect, Finding, Level, Plugin, Project, Result, trust};

#[derive(Serialize)]
struct CheckJson<'a> {
    version: u32,
    root: std::borrow::Cow<'a, str>,
    dialect: Dialect,
    #[serde(flatten)]
    trust: TrustJson<'a>,
    findings: Vec<FindingJson>,
    hooks: Vec<Judged<'a, &'static str>>,
}

pub(in crate::cli) fn run(project: &Project, options: &Hooks, ui: &mut Ui) -> Result<Exit> {
    let config = Arc::new(Config::load(project, options.dialect)?);
    let mut audits = vec![migrate::audit(&config)];
    for path in &options.plugins {
        audits.push(migrate::audit_plugin(&Plugin::load(path, options.dialect)?, project, options.dialect));
    }
    let statuses = trust::status(&config)?;
    let hooks = || audits.iter().flat_map(|audit| &audit.hooks);
    let all = || audits.iter().flat_map(|audit| &audit.findings).chain(hooks().flat_map(|hook| &hook.findings));
    let count = |level| all().filter(|finding| finding.level() == level).count();
    if ui.is_json() {
        let judged = hooks().map(|audited| Judged {
            hook: (&*audited.hook).into(),
            status: if audited.runs { "runs" } else { "skipped" },
            findings: json::findings(&audited.findings, &ui.words),
        });
        let about_files = audits
            .iter()
            .flat_map(|audit| &audit.findings)
            .chain(statuses.iter().flat_map(|status| &status.changed_scripts));
        ui.out.json(&CheckJson {
            version: json::VERSION,
            root: project.root().to_string_lossy(),
            dialect: options.dialect,
            trust: TrustJson::of(&statuses),
            findings: json::findings(about_files, &ui.words),
            hooks: judged.collect(),
        });
    } else {
        let mut page = ui.result();
        audits.iter().for_each(|audit| show_audit(&mut page, audit, Fit::Cut));
        let running = hooks().filter(|audited| audited.runs).count();
        let totals = [
            ("count-running", running),
            ("count-skipped", hooks().count() - running),
            ("count-errors", count(Level::Error)),
            ("count-warnings", count(Level::Warning)),
        ];
        let totals = totals
            .iter()
            .filter(|(key, count)| *count > 0 || *key == "count-running")
            .map(|&(key, count)| page.words.count(key, count));
        page.screen.paragraph(0, &totals.collect::<Vec<_>>().join(", "));
        show_status(&mut page, &statuses, options.dialect);
    }
    Ok(if count(Level::Error) > 0 { Exit::No } else { Exit::Done })
}

pub(super) fn show_audit(page: &mut Page, audit: &Audit, fit: Fit) {
    for of_one_file in audit.hooks.chunk_by(|one, next| one.hook.place().file == next.hook.place().file) {
        page.screen.line(&page.screen.paint(BOLD, &printable(&of_one_file[0].hook.place().file)));
        page.blank();
        table::show(page, &of_one_file.iter().map(row).collect::<Vec<_>>(), fit);
        page.blank();
    }
    findings::list(page, 0, &audit.findings);
    if !audit.findings.is_empty() {
        page.blank();
    }
}

fn row(audited: &AuditedHook) -> Row<'_> {
    let sign = match audited.findings.iter().map(Finding::level).max() {
        _ if !audited.runs => Sign::SKIPPED,
        Some(Level::Error) => Sign("✗", RED),
        Some(Level::Warning) => Sign("!", YELLOW),
        _ => Sign("✓", GREEN),
    };
    Row { sign, hook: &audited.hook, summary: audited.hook.summary(), findings: &audited.findings }
}
