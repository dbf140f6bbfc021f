//! The bell and the window's title, which call back a player who is looking elsewhere.

use std::mem;
use std::time::{Duration, Instant};

use crate::event::TerminalCommand;

/// A player who acted more recently than this is still looking, and needs no bell.
const IDLE_AFTER: Duration = Duration::from_secs(3);

pub(crate) struct Alerts {
    has_bell: bool,
    last_press: Instant,
    is_idle: bool,
    /// The title of the game in which it is the player's move.
    turn: Option<&'static str>,
}

impl Alerts {
    pub(crate) fn new(now: Instant) -> Self {
        Self { has_bell: true, last_press: now, is_idle: false, turn: None }
    }

    pub(crate) fn enable_bell(&mut self, has_bell: bool) {
        self.has_bell = has_bell;
    }

    pub(crate) fn tick(&mut self, now: Instant, is_press: bool) {
        if is_press {
            self.last_press = now;
        }
        self.is_idle = now >= self.last_press + IDLE_AFTER;
    }

    pub(crate) fn bell(&self) -> Option<TerminalCommand> {
        (self.has_bell && self.is_idle).then_some(TerminalCommand::Bell)
    }

    /// Records in which game it is the player's move, and returns the alerts for any change.
    pub(crate) fn set_turn(&mut self, game: Option<&'static str>) -> Vec<TerminalCommand> {
        if mem::replace(&mut self.turn, game) == game {
            return Vec::new();
        }
        let title = game.map_or_else(String::new, |game| format!("Your move - {game} - Ironwake"));
        [TerminalCommand::Title(title)].into_iter().chain(game.and(self.bell())).collect()
    }
}
