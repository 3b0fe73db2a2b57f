//! A progress bar for work that turns out to be long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifecore::Progress;

/// A callback that shows a bar after a moment, if standard error is a terminal.
pub(crate) fn bar() -> impl FnMut(&Progress) -> ControlFlow<()> {
    let (start, mut bar) = (Instant::now(), None);
    move |progress| {
        if start.elapsed() > Duration::from_millis(300) {
            let bar = bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed} {msg}");
                ProgressBar::no_length()
                    .with_style(style.expect("the template is valid"))
                    .with_finish(ProgressFinish::AndClear)
            });
            progress.total().inspect(|&total| bar.set_length(total));
            bar.set_position(progress.done());
            bar.set_message(format!("{} MB", progress.memory() >> 20));
        }
        ControlFlow::Continue(())
    }
}
