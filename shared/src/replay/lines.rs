//! A replay as the lines that a bot would have been sent, with nothing hidden.

use std::time::Duration;

use super::{CheckedReplay, Perspective, Playback};
use crate::game::Verdict;
use crate::{DecodeError, Seat, bot};

impl CheckedReplay {
    /// `start`, a `round` with the position before each step, and `end`, all for the first seat.
    pub fn bot_lines(&self) -> impl Iterator<Item = Result<String, DecodeError>> {
        let (game, replay, playback) = (self.game, self.replay(), Playback::new(self));
        let (end, verdict) = (playback.end(), replay.outcome.verdict(Seat(0)));
        let lines =
            playback.frames(Perspective::Revealed).enumerate().map(move |(position, frame)| {
                let mut interpreter = game.interpreter(&frame.encoded)?;
                Ok(match position < end {
                    true => interpreter.round_line(frame.status.round, Duration::ZERO),
                    false => interpreter.end_line(verdict.unwrap_or(Verdict::Draw)),
                })
            });
        let settings = game.upgrade_settings(replay.record.settings.clone());
        [Ok(bot::start(&game.info, &settings, Seat(0)))].into_iter().chain(lines)
    }
}
