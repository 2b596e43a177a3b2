//! What the tests of tables share.

use super::MatchView;

/// Waits for a table to show something. The deadline only turns a hang into a failure.
#[track_caller]
pub(super) fn until(node: &crate::Node, table: &str, holds: impl Fn(&MatchView) -> bool) -> MatchView {
    use std::time::{Duration, Instant};

    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let view = node.tables().match_view(table).expect("the table is open");
        if holds(&view) {
            return view;
        }
        assert!(Instant::now() < deadline, "stuck at {:?}", view.stage);
        std::thread::sleep(Duration::from_millis(20));
    }
}
