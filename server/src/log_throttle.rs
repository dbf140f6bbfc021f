//! A bound on the log lines that strangers can cause.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const LINES: u64 = 30;
const PERIOD: Duration = Duration::from_secs(60);

/// Lets through 30 lines a minute. Keep one in a `static` for each kind of line.
#[derive(Debug, Default)]
pub struct LogThrottle(Mutex<Window>);

#[derive(Debug, Default)]
struct Window {
    opened: Option<Instant>,
    /// Those that were left out too.
    lines: u64,
}

impl LogThrottle {
    /// A throttle that has let nothing through yet.
    pub const fn new() -> Self {
        Self(Mutex::new(Window { opened: None, lines: 0 }))
    }

    /// Whether to write a line. After a gap, it first logs how many were left out.
    pub fn allows(&self) -> bool {
        self.allows_at(Instant::now())
    }

    fn allows_at(&self, now: Instant) -> bool {
        let mut window = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if window.opened.is_none_or(|opened| now.duration_since(opened) >= PERIOD) {
            if window.lines > LINES {
                tracing::info!(lines = window.lines - LINES, "left out lines like the next");
            }
            *window = Window { opened: Some(now), lines: 0 };
        }
        window.lines += 1;
        window.lines <= LINES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_gets_thirty_lines_in_each_minute() {
        let (throttle, start) = (LogThrottle::new(), Instant::now());
        let lines_at = |now| (0..1000).filter(|_| throttle.allows_at(now)).count();
        assert_eq!([start, start + PERIOD / 2, start + PERIOD].map(lines_at), [30, 0, 30]);
    }
}
