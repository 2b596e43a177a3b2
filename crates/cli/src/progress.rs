//! Progress bars on standard error. They show only on a terminal.

use std::sync::Mutex;

use freehold_node::{Event, Node, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::one_line;

/// A bar that clears itself when it is dropped.
pub(crate) fn bar(label: &str, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(one_line(label))
        .with_finish(ProgressFinish::AndClear)
}

/// Draws a bar for each long job that the node reports.
pub(crate) fn follow(node: &Node) {
    let shown = Mutex::new(None);
    node.subscribe(move |event| {
        if let (Event::Progress(progress), Ok(mut shown)) = (event, shown.lock()) {
            *shown = advance(shown.take(), progress);
        }
    });
}

fn advance(shown: Option<ProgressBar>, Progress { label, done, total }: &Progress) -> Option<ProgressBar> {
    if done >= total {
        return None;
    }
    let bar = shown.unwrap_or_else(|| bar(label, *total));
    bar.set_message(one_line(label));
    bar.set_length(*total);
    bar.set_position(*done);
    Some(bar)
}
