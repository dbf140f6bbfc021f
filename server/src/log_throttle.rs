//! A bound on the log lines that strangers can cause.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const LINES: u32 = 30;
const PERIOD: Duration = Duration::from_secs(60);

/// Lets through 30 lines a minute. Keep one in a `static` for each kind of line.
#[derive(Debug, Default)]
pub struct LogThrottle(Mutex<Window>);

#[derive(Debug, Default)]
struct Window {
    opened: Option<Instant>,
    written: u32,
    skipped: u64,
}

impl LogThrottle {
    /// A throttle that has let nothing through yet.
    pub const fn new() -> Self {
        Self(Mutex::new(Window { opened: None, written: 0, skipped: 0 }))
    }

    /// Whether to write a line. After a gap, it first logs how many were left out.
    pub fn allows(&self) -> bool {
        self.allows_at(Instant::now())
    }

    fn allows_at(&self, now: Instant) -> bool {
        let mut window = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if window.opened.is_none_or(|opened| now.duration_since(opened) >= PERIOD) {
            if window.skipped > 0 {
                tracing::info!(lines = window.skipped, "left out lines like the next");
            }
            *window = Window { opened: Some(now), ..Window::default() };
        }
        let has_room = window.written < LINES;
        if has_room {
            window.written += 1
        } else {
            window.skipped += 1
        }
        has_room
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
