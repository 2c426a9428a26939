//! A progress bar on standard error, shown only on a terminal and only once a run proves long.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::input::Reader;

/// A run that is over by then shows no bar.
const DELAY: Duration = Duration::from_millis(500);

pub(super) struct Progress(Option<ProgressBar>);

impl Progress {
    pub const NONE: Self = Self(None);

    /// `total` is the bytes of all inputs, if they are all plain files.
    pub fn new(total: Option<u64>) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let template = match total {
                Some(_) => "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}",
                None => "{spinner} {bytes} {bytes_per_sec}",
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style)
        }))
    }

    fn shown(&self) -> Option<&ProgressBar> {
        let bar = self.0.as_ref().filter(|bar| bar.elapsed() >= DELAY)?;
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        Some(bar)
    }

    pub fn counting(&self, reader: Reader<'static>) -> Reader<'static> {
        match &self.0 {
            Some(bar) => Box::new(bar.wrap_read(reader)),
            None => reader,
        }
    }

    /// Takes the bar off the screen while something is written.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.shown() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
