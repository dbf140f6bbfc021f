//! The clock of a game's animation, and the log lines that wait for it.

use std::collections::VecDeque;
use std::time::Duration;

use crate::ui::LogLine;

/// Once an animation is this long, the next step cuts it short rather than joining it. Otherwise
/// the picture of a fast match would fall ever further behind.
const LONGEST: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct AnimationClock {
    elapsed: Duration,
    length: Duration,
    /// The log's lines for each step, with the time at which that step has been seen.
    held: VecDeque<(Duration, Vec<LogLine>)>,
}

impl AnimationClock {
    /// How far the animation has got, while there is one.
    pub(super) fn playhead(&self) -> Option<Duration> {
        (self.elapsed < self.length).then_some(self.elapsed)
    }

    pub(super) fn is_full(&self) -> bool {
        self.length >= LONGEST
    }

    /// Plays on, or else from the start, until `length`, and holds `lines` back until then.
    pub(super) fn play(&mut self, length: Duration, lines: Vec<LogLine>) {
        self.elapsed = self.playhead().unwrap_or_default();
        self.length = length;
        self.held.push_back((length, lines));
    }

    /// Lets `time` pass, and returns the lines that no longer spoil anything.
    pub(super) fn advance_time(&mut self, time: Duration) -> Vec<LogLine> {
        self.elapsed = self.elapsed.saturating_add(time);
        let playhead = self.playhead().unwrap_or(Duration::MAX);
        let seen = self.held.iter().take_while(|&&(due, _)| due <= playhead).count();
        self.held.drain(..seen).flat_map(|(_, lines)| lines).collect()
    }
}
