//! What only the user can decide, asked before the diff is made.

use std::path::Path;

use console::truncate_str;

use super::{Job, Planned, prefix, report};
use crate::cli::Exit;
use crate::cli::args::Import;
use crate::cli::interrupt::Interrupt;
use crate::cli::prompt::{self, Reply};
use crate::cli::ui::Ui;
use crate::cli::view::table::{self, Columns, Fit};
use crate::cli::words::printable;
use crate::migrate::{self, Status, UpdatedInput};
use crate::runtime::Code;

pub(super) fn ask(jobs: &mut [Job], base: &Path, options: &Import, ui: &mut Ui) -> Result<(), Exit> {
    if options.pick {
        pick(jobs, base, ui)?;
    }
    for job in jobs {
        let folder = prefix(base, &job.root);
        if !options.pick {
            for index in ask_each(job, &folder, Code::Credential, ("ask-held", Reply::No), ui) {
                job.choose(|planned| _ = planned.choices.released.insert(index));
            }
            job.plan_again(|planned| !planned.choices.released.is_empty());
        }
        if options.updated_input.is_none() {
            for index in ask_each(job, &folder, Code::UpdatedInputAsks, ("ask-updated-input", Reply::Yes), ui) {
                job.choose(|planned| _ = planned.choices.updated_input_of.insert(index, UpdatedInput::Ignore));
            }
            job.plan_again(|planned| !planned.choices.updated_input_of.is_empty());
        }
    }
    Ok(())
}

impl Job {
    fn choose(&mut self, choice: impl FnOnce(&mut Planned)) {
        if let Ok(planned) = &mut self.state {
            choice(planned);
        }
    }

    fn plan_again(&mut self, is_needed: impl FnOnce(&Planned) -> bool) {
        if let Ok(planned) = &mut self.state
            && is_needed(planned)
        {
            match migrate::plan(&planned.sources, &planned.choices) {
                Ok(plan) => planned.plan = plan,
                Err(error) => self.state = Err(error),
            }
        }
    }
}

/// Asks about each hook that has the finding, and returns those for which the user overruled the default.
fn ask_each(job: &Job, folder: &str, code: Code, (question, default): (&str, Reply), ui: &mut Ui) -> Vec<usize> {
    let hooks = job.plan().into_iter().flat_map(|plan| plan.hooks.iter().enumerate());
    let overruled = hooks.filter(|(_, hook)| hook.has(code)).filter(|(_, hook)| {
        let mut page = ui.remarks();
        page.screen.line(&printable(&format!("{folder}{}", hook.source.place().file)));
        let findings: Vec<_> = hook.findings.iter().filter(|finding| finding.code == code).cloned().collect();
        table::show(&mut page, &[table::Row { findings: &findings, ..report::row(hook) }], Fit::Whole);
        let reply = prompt::ask(ui, &ui.words.say(question), default);
        ui.remarks().blank();
        reply != default
    });
    overruled.map(|(index, _)| index).collect()
}

fn pick(jobs: &mut [Job], base: &Path, ui: &mut Ui) -> Result<(), Exit> {
    let hooks = jobs.iter().enumerate().flat_map(|(job, found)| {
        found
            .plan()
            .into_iter()
            .flat_map(move |plan| plan.hooks.iter().enumerate().map(move |(index, hook)| (job, index, hook)))
    });
    let offered: Vec<_> = hooks.filter(|(.., hook)| hook.is_written() || hook.status == Status::Held).collect();
    if offered.is_empty() {
        return Ok(());
    }
    let columns = Columns::of(offered.iter().map(|(.., hook)| &*hook.source));
    let room = ui.err.width().unwrap_or(usize::MAX).saturating_sub("> [x] ".len() + 1);
    let items = offered.iter().map(|&(job, _, hook)| {
        let held = if hook.is_written() { String::new() } else { format!("{} ", ui.words.say("pick-held")) };
        let text = format!(
            "{}{}{held}{}",
            printable(&prefix(base, &jobs[job].root)),
            columns.head(&hook.source),
            printable(&hook.summary())
        );
        (truncate_str(&text, room, "…").into_owned(), hook.is_written())
    });
    let items = items.collect();
    let offered: Vec<_> = offered.iter().map(|&(job, index, hook)| (job, index, hook.is_written())).collect();
    // The list hides the cursor, so Ctrl-C must not end the process before it is shown again.
    let interrupt = Interrupt::catch();
    let picked = prompt::pick(ui, items)?;
    interrupt.release()?;
    for (position, (job, index, was_ticked)) in offered.into_iter().enumerate() {
        match (picked.binary_search(&position).is_ok(), was_ticked) {
            (true, false) => jobs[job].choose(|planned| _ = planned.choices.released.insert(index)),
            (false, true) => jobs[job].choose(|planned| _ = planned.choices.left_out.insert(index)),
            _ => {}
        }
    }
    jobs.iter_mut().for_each(|job| {
        job.plan_again(|planned| !planned.choices.released.is_empty() || !planned.choices.left_out.is_empty())
    });
    Ok(())
}
