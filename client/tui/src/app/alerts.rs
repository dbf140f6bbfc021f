//! The bell and the window's title, which call back a player who is looking elsewhere.

use std::mem;
use std::time::{Duration, Instant};

use super::env::Env;
use crate::event::TerminalCommand;

/// A player who acted more recently than this is still looking, and needs no bell.
const IDLE_AFTER: Duration = Duration::from_secs(3);

pub(crate) struct Alerts {
    last_press: Instant,
    /// Whether the player wants the bell, and may be looking elsewhere.
    may_ring: bool,
    /// The title of the game in which it is the player's move.
    turn: Option<&'static str>,
}

impl Alerts {
    pub(crate) fn new(now: Instant) -> Self {
        Self { last_press: now, may_ring: false, turn: None }
    }

    pub(crate) fn tick(&mut self, env: &Env, is_press: bool) {
        if is_press {
            self.last_press = env.now;
        }
        self.may_ring = env.preferences.bell && env.now >= self.last_press + IDLE_AFTER;
    }

    pub(crate) fn bell(&self) -> Option<TerminalCommand> {
        self.may_ring.then_some(TerminalCommand::Bell)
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
