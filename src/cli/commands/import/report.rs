//! What an import tells the user, in words or as JSON.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::{Job, prefix};
use crate::cli::args::Import;
use crate::cli::screen::{BOLD, CYAN, DIM, GREEN, YELLOW};
use crate::cli::ui::{Page, Ui};
use crate::cli::view::diff::{self, Purpose};
use crate::cli::view::findings;
use crate::cli::view::json::{self, FindingJson, Judged};
use crate::cli::view::table::{self, Fit, Row, Sign};
use crate::cli::words::{Words, printable};
use crate::migrate::{Plan, PlannedHook, Status};
use crate::runtime::{Code, TARGET};

const STATUSES: [(Status, Sign, &str); 5] = [
    (Status::Added, Sign("+", GREEN), "count-added"),
    (Status::Adapted, Sign("~", CYAN), "count-adapted"),
    (Status::Present, Sign("=", DIM), "count-present"),
    (Status::Skipped, Sign::SKIPPED, "count-skipped"),
    (Status::Held, Sign("?", YELLOW), "count-held"),
];

pub(super) fn row(hook: &PlannedHook) -> Row<'_> {
    let sign = STATUSES.iter().find(|(status, ..)| *status == hook.status).map_or(Sign(" ", DIM), |(_, sign, _)| *sign);
    Row { sign, hook: &hook.source, summary: hook.summary(), findings: &hook.findings }
}

fn hooks(jobs: &[Job]) -> impl Iterator<Item = &PlannedHook> {
    jobs.iter().filter_map(Job::plan).flat_map(|plan| &plan.hooks)
}

pub(super) fn question(jobs: &[Job], words: &Words) -> String {
    let repaired = hooks(jobs).filter(|hook| hook.has(Code::Repaired)).count();
    match hooks(jobs).filter(|hook| hook.is_written() && !hook.has(Code::Repaired)).count() {
        added if repaired == 0 => words.count("ask-add", added),
        0 => words.count("ask-repair", repaired),
        added => words
            .fill("ask-add-and-repair", [("added", words.count("hooks", added)), ("repaired", repaired.to_string())]),
    }
}

pub(super) struct Report<'a> {
    /// The folder that paths are shown from.
    pub base: &'a Path,
    pub options: &'a Import,
    /// JSON replaces the words, unless someone is about to be asked.
    pub is_shown: bool,
}

impl Report<'_> {
    pub fn preview(&self, ui: &mut Ui, jobs: &[Job]) {
        for job in jobs {
            self.error(ui, job);
            if let Some(plan) = job.plan().filter(|_| self.is_shown) {
                self.project(&mut ui.remarks(), &prefix(self.base, &job.root), plan);
            }
        }
        if !self.is_shown {
            return;
        }
        let mut any_diff = false;
        let page = ui.result();
        for (job, change) in jobs.iter().filter_map(|job| Some((job, job.change()?))) {
            let shows_secret = job.state.as_ref().is_ok_and(|planned| !planned.choices.released.is_empty());
            diff::show(
                page.screen,
                &change.diff(self.base),
                if shows_secret && page.screen.is_for_eyes() { Purpose::Private } else { Purpose::Patch },
            );
            any_diff = true;
        }
        if any_diff && page.screen.width().is_some() {
            ui.remarks().blank();
        }
        self.totals(&mut ui.remarks(), jobs);
    }

    pub fn error(&self, ui: &mut Ui, job: &Job) {
        if let Err(error) = &job.state {
            let is_inside = error.finding().place.as_ref().is_some_and(|place| Path::new(&*place.file).is_relative());
            findings::error(
                &mut ui.remarks(),
                error,
                &if is_inside { prefix(self.base, &job.root) } else { String::new() },
            );
            if self.options.recursive {
                ui.remarks().blank();
            }
        }
    }

    fn project(&self, page: &mut Page, folder: &str, plan: &Plan) {
        let folder = printable(folder);
        for of_one_file in plan.hooks.chunk_by(|one, next| one.source.place().file == next.source.place().file) {
            let heading = format!("{folder}{} → {folder}{TARGET}", of_one_file[0].source.place().file);
            page.screen.paragraph(0, &page.screen.paint(BOLD, &heading));
            page.blank();
            table::show(page, &of_one_file.iter().map(row).collect::<Vec<_>>(), Fit::Cut);
            page.blank();
        }
        // Among many projects, one that has no hooks needs no remarks about its other settings.
        let is_worth_saying = |code| {
            !(self.options.recursive && plan.hooks.is_empty() && matches!(code, Code::OtherSettings | Code::NoSettings))
        };
        let remarks: Vec<_> = plan.findings.iter().filter(|finding| is_worth_saying(finding.code)).collect();
        for finding in &remarks {
            findings::labelled(page, 0, finding.level(), &format!("{folder}{}", page.words.finding(finding)));
        }
        if !remarks.is_empty() {
            page.blank();
        }
    }

    fn totals(&self, page: &mut Page, jobs: &[Job]) {
        if self.options.recursive {
            let count = |test: fn(&Job) -> bool| jobs.iter().filter(|job| test(job)).count().to_string();
            let values = [
                ("projects", page.words.count("projects", jobs.len())),
                ("changed", count(|job| job.change().is_some())),
                ("broken", count(|job| job.state.is_err())),
            ];
            page.screen.paragraph(0, &page.words.fill("project-totals", values));
        }
        let totals = STATUSES.iter().filter_map(|&(status, Sign(sign, style), key)| {
            let count = hooks(jobs).filter(|hook| hook.status == status).count();
            (count > 0).then(|| format!("{} {}", page.screen.paint(style, sign), page.words.count(key, count)))
        });
        let totals = totals.collect::<Vec<_>>().join(", ");
        if !totals.is_empty() {
            page.screen.paragraph(0, &totals);
        }
    }

    pub fn closing(&self, ui: &mut Ui, jobs: &[Job]) {
        let (written, mut page) = (jobs.iter().filter(|job| job.written).count(), ui.remarks());
        let pending = jobs.iter().any(|job| job.change().is_some());
        match written {
            0 if !self.is_shown || !pending && jobs.iter().any(|job| job.state.is_err()) => {}
            0 if !pending => page.say(if hooks(jobs).next().is_some() { "nothing-to-add" } else { "no-hooks-found" }),
            0 if self.options.check => {
                let flags = [
                    (self.options.recursive, " --recursive"),
                    (self.options.no_local, " --no-local"),
                    (self.options.repair, " --repair"),
                ];
                let flags: String = flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)).collect();
                page.screen.paragraph(0, &page.words.fill("check-found-changes", [("flags", flags)]));
            }
            0 => page.say("dry-run"),
            _ => {
                let done = if self.options.recursive {
                    page.words.count("written-projects", written)
                } else {
                    page.words.say("written")
                };
                page.screen.paragraph(0, &page.screen.paint(GREEN, &done));
                page.say("trust-again");
                page.say(if self.options.recursive { "next-steps-each" } else { "next-steps" });
            }
        }
    }
}

#[derive(Serialize)]
struct ProjectJson<'a> {
    root: Cow<'a, str>,
    written: bool,
    patch: &'a [json_patch::PatchOperation],
    findings: Vec<FindingJson>,
    hooks: Vec<Judged<'a, Status>>,
}

pub(super) fn json(ui: &mut Ui, jobs: &[Job]) {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        projects: Vec<ProjectJson<'a>>,
    }
    let projects = jobs.iter().map(|job| ProjectJson {
        root: job.root.to_string_lossy(),
        written: job.written,
        patch: job.plan().map_or(&[], |plan| &plan.patch),
        findings: match &job.state {
            Ok(planned) => json::findings(&planned.plan.findings, &ui.words),
            Err(error) => json::findings([error.finding()], &ui.words),
        },
        hooks: hooks(std::slice::from_ref(job))
            .map(|hook| Judged {
                hook: (&*hook.source).into(),
                status: hook.status,
                findings: json::findings(&hook.findings, &ui.words),
            })
            .collect(),
    });
    ui.out.json(&Document { version: json::VERSION, projects: projects.collect() });
}
