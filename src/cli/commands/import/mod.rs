//! `import`: plan, show, ask, write.

mod questions;
mod report;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::cli::args::{Args, Import};
use crate::cli::ui::Ui;
use crate::cli::view::progress::Meter;
use crate::cli::{Exit, prompt};
use crate::migrate::{self, Change, Choices, Existing, LocalFile, Plan, Sources};
use crate::parallel;
use crate::runtime::{Code, Error, Project, Result, User, folder};

/// How often `--yes` plans again when another writer got there first.
const MAX_ATTEMPTS: usize = 20;

/// One project's import.
struct Job {
    root: PathBuf,
    state: Result<Planned>,
    written: bool,
}

struct Planned {
    sources: Sources,
    choices: Choices,
    plan: Plan,
}

impl Job {
    fn new(project: &Project, options: &Import) -> Self {
        let existing = if options.repair { Existing::Repair } else { Existing::Keep };
        let choices =
            Choices { existing, updated_input: options.updated_input.unwrap_or_default(), ..Choices::default() };
        let state = Sources::read(project, if options.no_local { LocalFile::LeftOut } else { LocalFile::Read })
            .and_then(|sources| Ok(Planned { plan: migrate::plan(&sources, &choices)?, sources, choices }));
        Self { root: project.root().to_owned(), state, written: false }
    }

    fn broken(root: &Path, error: Error) -> Self {
        Self { root: root.to_owned(), state: Err(error), written: false }
    }

    fn plan(&self) -> Option<&Plan> {
        self.state.as_ref().ok().map(|planned| &planned.plan)
    }

    fn change(&self) -> Option<&Change> {
        self.plan()?.change.as_ref()
    }

    /// After a prompt the user has agreed to one diff, so only `--yes` may plan again.
    fn write(&mut self, options: &Import) {
        for attempt in 1..=MAX_ATTEMPTS {
            let (Ok(planned), Some(change)) = (&self.state, self.change()) else { return };
            match migrate::apply(change) {
                Ok(()) => return self.written = true,
                Err(error)
                    if error.finding().code == Code::FileChanged && options.consent.yes && attempt < MAX_ATTEMPTS =>
                {
                    *self = Self::new(&planned.sources.project().clone(), options);
                }
                Err(error) => return self.state = Err(error),
            }
        }
    }
}

pub(in crate::cli) fn run(args: &Args, options: &Import, ui: &mut Ui) -> Result<Exit> {
    if options.pick && !ui.can_ask() {
        return Ok(ui.misuse(&ui.words.say("pick-needs-terminal")));
    }
    let (base, mut jobs) = if options.recursive {
        let base = folder(args.folder())?;
        let jobs = plan_all(&base, options, ui)?;
        (base, jobs)
    } else {
        let job = args
            .project()
            .map_or_else(|error| Job::broken(args.folder(), error), |project| Job::new(&project, options));
        if !ui.is_json() && job.state.is_ok() && folder(args.folder()).is_ok_and(|start| start != job.root) {
            let text = ui.words.fill("project-above", [("root", job.root.to_string_lossy())]);
            ui.remarks().screen.paragraph(0, &text);
        }
        (job.root.clone(), vec![job])
    };
    let exit = carry_out(&mut jobs, &base, options, ui);
    if ui.is_json() {
        report::json(ui, &jobs);
    }
    let exit = if jobs.iter().any(|job| job.state.is_err()) { exit.max(Exit::Error) } else { exit };
    // The process is about to end, and freeing a huge plan piece by piece takes a tenth of the run.
    std::mem::forget(jobs);
    Ok(exit)
}

fn carry_out(jobs: &mut [Job], base: &Path, options: &Import, ui: &mut Ui) -> Exit {
    let previews = options.dry_run || options.check;
    let asks = ui.can_ask() && !options.consent.yes && !previews;
    if (asks || options.pick)
        && let Err(exit) = questions::ask(jobs, base, options, ui)
    {
        return exit;
    }
    if options.consent.yes && !previews {
        write_all(jobs, options, ui);
    }
    let report = report::Report { base, options, is_shown: asks || !ui.is_json() };
    report.preview(ui, jobs);
    let has_changes = jobs.iter().any(|job| job.change().is_some());
    if has_changes && !previews && !options.consent.yes {
        if let Err(exit) = prompt::confirm(ui, options.consent, &report::question(jobs, &ui.words)) {
            return exit;
        }
        let sound: Vec<_> = jobs.iter().map(|job| job.state.is_ok()).collect();
        write_all(jobs, options, ui);
        jobs.iter().zip(sound).filter(|(_, was_sound)| *was_sound).for_each(|(job, _)| report.error(ui, job));
    }
    report.closing(ui, jobs);
    if options.check && has_changes { Exit::No } else { Exit::Done }
}

fn plan_all(base: &Path, options: &Import, ui: &mut Ui) -> Result<Vec<Job>> {
    let (mut projects, mut jobs) = (Vec::new(), Vec::new());
    let searching = Meter::new(ui);
    migrate::discover(base, &User::from_env(), |found| {
        match found {
            Ok(project) => projects.push(project),
            Err(error) => jobs.push(Job::broken(base, error)),
        }
        searching.spin(|| ui.words.count("progress-searching", projects.len()));
    })?;
    drop(searching);
    let (reading, label, done) = (Meter::new(ui), ui.words.say("progress-reading"), AtomicUsize::new(0));
    jobs.extend(parallel::map(&projects, |project| {
        reading.advance(&label, done.fetch_add(1, Ordering::Relaxed), projects.len());
        Job::new(project, options)
    }));
    jobs.retain(|job| !job.state.as_ref().is_ok_and(|planned| planned.sources.is_empty()));
    jobs.sort_by(|one, other| one.root.cmp(&other.root));
    Ok(jobs)
}

fn write_all(jobs: &mut [Job], options: &Import, ui: &mut Ui) {
    let (meter, label, total) = (Meter::new(ui), ui.words.say("progress-writing"), jobs.len());
    for (done, job) in jobs.iter_mut().enumerate() {
        meter.advance(&label, done, total);
        job.write(options);
    }
}

/// The way from `base` to a project, as the start of a path.
fn prefix(base: &Path, root: &Path) -> String {
    let inside = root.strip_prefix(base).unwrap_or(root).to_string_lossy();
    if inside.is_empty() { String::new() } else { format!("{inside}/") }
}
