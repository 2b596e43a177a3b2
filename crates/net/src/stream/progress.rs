//! Telling a stream's owner how far a long message has got.

/// A shorter message is not reported.
const LONG_BYTES: usize = 16 << 10;
/// A message is reported at its start, and at most this many times more.
const STEPS: usize = 100;

/// In bytes of one message. The last report of a message that passes has `done == total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(Default)]
pub(super) struct Reporter {
    report: Option<Box<dyn FnMut(Progress) + Send + Sync>>,
    last_step: Option<usize>,
}

impl Reporter {
    pub(super) fn to(report: impl FnMut(Progress) + Send + Sync + 'static) -> Self {
        Self { report: Some(Box::new(report)), last_step: None }
    }

    pub(super) fn note(&mut self, progress: Progress) {
        let Some(report) = self.report.as_mut().filter(|_| progress.total >= LONG_BYTES) else { return };
        let steps_left = (progress.total - progress.done).div_ceil(progress.total.div_ceil(STEPS));
        if self.last_step != Some(steps_left) {
            report(progress);
        }
        self.last_step = Some(steps_left).filter(|steps_left| *steps_left > 0);
    }
}
