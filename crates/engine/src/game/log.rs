//! The lines that players read: the script's, and the engine's own, which no script can push out.

use std::collections::{BTreeMap, VecDeque};

use rhai::ImmutableString;

use super::showings::Sight;
use crate::limits;
use crate::view::LogLine;

#[derive(Clone, Default)]
pub(super) struct Log {
    newest: VecDeque<Line>,
    /// Of the older lines, the last about each sight. It gives the total, so those before it add nothing.
    kept: BTreeMap<Sight, Line>,
    pub(super) written: u32,
}

#[derive(Clone)]
struct Line {
    number: u32,
    text: ImmutableString,
    sight: Option<Sight>,
}

impl Log {
    pub(super) fn write(&mut self, text: ImmutableString, sight: Option<Sight>) {
        if self.newest.len() == limits::LOG
            && let Some(oldest) = self.newest.pop_front()
        {
            self.kept.extend(oldest.sight.map(|sight| (sight, oldest)));
        }
        self.newest.push_back(Line { number: self.written, text, sight });
        self.written += 1;
    }

    /// Those that remain of the first so many, in order.
    pub(super) fn lines(&self, written: u32) -> Vec<LogLine> {
        let lines = self.kept.values().chain(&self.newest).filter(|line| line.number < written);
        let view = |line: &Line| LogLine {
            number: line.number,
            text: line.text.to_string(),
            showing: line.sight.is_some(),
        };
        let mut lines: Vec<_> = lines.map(view).collect();
        lines.sort_by_key(|line| line.number);
        lines
    }
}
