//! Showing a stream's long messages as progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use freehold_net::{Progress, Stream};

use crate::home::Home;

/// Dropping it ends the progress of a message that was cut short.
pub(super) struct Meter {
    home: Home,
    is_midway: Arc<AtomicBool>,
}

impl Meter {
    /// Only for a stream that this home opened, so that no caller can put a bar on the player's screen.
    pub(super) fn on(stream: &mut Stream, home: &Home) -> Self {
        let meter = Self { home: home.clone(), is_midway: Arc::default() };
        stream.on_sending_progress(meter.reporter("Sending cards and pictures"));
        stream.on_receiving_progress(meter.reporter("Receiving cards and pictures"));
        meter
    }

    fn reporter(&self, label: &'static str) -> impl FnMut(Progress) + use<> {
        let (home, is_midway) = (self.home.clone(), Arc::clone(&self.is_midway));
        move |Progress { done, total }| {
            is_midway.store(done < total, Ordering::Relaxed);
            home.report_progress(label, done as u64, total as u64);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.is_midway.load(Ordering::Relaxed) {
            self.home.report_progress("", 1, 1);
        }
    }
}
