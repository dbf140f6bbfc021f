//! The timer that submits orders in a game whose rounds advance by themselves.
//!
//! The server knows nothing of it. The client says that the player is ready one interval after
//! each round opens, so bots play as fast as they answer, and a pause is only not being ready.

use std::time::{Duration, Instant};

use crate::input::Key;
use crate::ui::{Hint, Theme};

/// The speeds against computers, in halves of the game's own.
const SPEEDS: [u32; 4] = [1, 2, 4, 8];
const DEFAULT_SPEED: usize = 1;

const PAUSE: Key = Key::Char(' ');
const FASTER: Key = Key::Char('+');
const SLOWER: Key = Key::Char('-');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunState {
    /// Until the player's first order, so that they can get their bearings.
    NotStarted,
    Running,
    Paused,
}

#[derive(Debug)]
pub(super) struct AutoAdvance {
    interval: Duration,
    /// Whether nobody else is kept waiting, so that the player may pause and change speed.
    pub(super) is_own: bool,
    pub(super) run_state: RunState,
    speed: usize,
    /// The open round, and when it was first seen.
    opened: Option<(u32, Instant)>,
    /// When the open round's orders are due, unless they have gone or the timer is halted.
    pub(super) due: Option<Instant>,
}

impl AutoAdvance {
    pub(super) fn new(interval: Duration, is_own: bool) -> Self {
        let run_state = if is_own { RunState::NotStarted } else { RunState::Running };
        Self { interval, is_own, run_state, speed: DEFAULT_SPEED, opened: None, due: None }
    }

    /// Tells whether the orders for `awaited`, the round that waits for the player, are due.
    pub(super) fn is_due(&mut self, awaited: Option<u32>, is_visible: bool, now: Instant) -> bool {
        self.due = None;
        let Some(round) = awaited else { return false };
        self.opened.take_if(|&mut (seen, _)| seen != round);
        let (_, opened) = *self.opened.get_or_insert((round, now));
        if self.run_state != RunState::Running || (self.is_own && !is_visible) {
            return false;
        }
        let due = opened + self.interval * SPEEDS[DEFAULT_SPEED] / SPEEDS[self.speed];
        self.due = (now < due).then_some(due);
        if self.due.is_none() {
            // Orders that are refused are followed by others no sooner than an interval later.
            self.opened = Some((round, now));
        }
        self.due.is_none()
    }

    /// Acts on `key`, if it is one for pausing or for the speed.
    pub(super) fn handle(&mut self, key: Key) {
        match key {
            _ if !self.is_own => {}
            PAUSE if self.run_state == RunState::Running => self.run_state = RunState::Paused,
            PAUSE => self.run_state = RunState::Running,
            FASTER | Key::Char('=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            SLOWER => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    /// The hint for pausing, and those for the speed.
    pub(super) fn hints(&self) -> Option<(Hint, [Hint; 2])> {
        let action = match self.run_state {
            RunState::NotStarted => "start",
            RunState::Running => "pause",
            RunState::Paused => "go on",
        };
        let speed = [Hint::new(FASTER, "faster"), Hint::new(SLOWER, "slower")];
        self.is_own.then(|| (Hint::new(PAUSE, action), speed))
    }

    /// The speed, if the player may change it.
    pub(super) fn speed(&self, theme: &Theme) -> Option<String> {
        let times = theme.glyph('×', 'x');
        self.is_own.then(|| match SPEEDS[self.speed] {
            1 => format!("speed 0.5{times}"),
            halves => format!("speed {}{times}", halves / 2),
        })
    }
}
