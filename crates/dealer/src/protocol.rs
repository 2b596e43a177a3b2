//! What each dealer's protocol implements.

use crate::knowledge::Knowledge;
use crate::{Error, Op, Progress};

pub(crate) trait Protocol {
    /// Starts an operation whose cards and seats are known to be in order.
    fn begin(&mut self, op: &Op, knowledge: &mut Knowledge) -> Result<Progress, Error>;
}
