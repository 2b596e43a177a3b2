//! The date, as records, quotas and backups may use it. Whatever the system's clock says, it is one that they can hold.

use std::time::{SystemTime, UNIX_EPOCH};

pub const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
/// The first second of the year 9999.
const LAST_YEAR: i128 = 253_370_764_800;
/// Short of a year, since some calendars end before the last day of 9999.
const LAP: i128 = 360 * SECONDS_PER_DAY as i128;

/// Seconds since 1970.
pub fn now() -> u64 {
    seconds_at(SystemTime::now())
}

/// A clock before 1970 or past 9999 runs laps in that year. If it stood still, no wait would end and no day would turn.
fn seconds_at(time: SystemTime) -> u64 {
    let seconds = match time.duration_since(UNIX_EPOCH) {
        Ok(since) => i128::from(since.as_secs()),
        Err(early) => -i128::from(early.duration().as_secs()),
    };
    (match seconds {
        ..0 => seconds.rem_euclid(LAP),
        0..LAST_YEAR => seconds,
        LAST_YEAR.. => LAST_YEAR + (seconds - LAST_YEAR) % LAP,
    }) as u64
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_clock_beyond_the_calendar_runs_on_within_it() {
        let (minute, year) = (Duration::from_secs(60), Duration::from_secs(365 * SECONDS_PER_DAY));
        assert_eq!(seconds_at(UNIX_EPOCH + 50 * year), 50 * year.as_secs());
        for (time, first) in [(UNIX_EPOCH - 300 * year, 0), (UNIX_EPOCH + 20_000 * year, LAST_YEAR as u64)] {
            assert!((first..first + year.as_secs()).contains(&seconds_at(time)));
            assert_eq!(seconds_at(time + minute), seconds_at(time) + 60);
        }
    }
}
