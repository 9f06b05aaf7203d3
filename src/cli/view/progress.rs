//! A progress line that appears only in a terminal, and only when the work takes long.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::ui::Ui;

const PATIENCE: Duration = Duration::from_millis(400);

pub(in crate::cli) struct Meter {
    /// `None` if there is no terminal to show it on.
    started: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Meter {
    pub fn new(ui: &mut Ui) -> Self {
        ui.remarks().screen.flush();
        Self { started: ui.err.width().map(|_| Instant::now()), bar: OnceLock::new() }
    }

    fn bar(&self, template: &str) -> Option<&ProgressBar> {
        self.started.filter(|started| started.elapsed() >= PATIENCE)?;
        let style = || ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
        Some(self.bar.get_or_init(|| ProgressBar::no_length().with_style(style().progress_chars("=> "))))
    }

    /// For work of unknown length.
    pub fn spin(&self, text: impl FnOnce() -> String) {
        if let Some(bar) = self.bar("{spinner} {wide_msg}") {
            bar.set_message(text());
            bar.tick();
        }
    }

    pub fn advance(&self, label: &str, done: usize, total: usize) {
        if let Some(bar) = self.bar("{msg} [{wide_bar}] {pos}/{len}") {
            bar.set_message(label.to_owned());
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}
