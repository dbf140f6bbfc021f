//! What the players in a room put to each other.

use serde::{Deserialize, Serialize};

use crate::game::Settings;
use crate::{Seat, Text};

/// Something that happens once everyone who is still in the match has agreed to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    /// The match ends in a draw.
    Draw,
    /// The clocks stop, until any player starts them again.
    Pause,
}

/// What has been proposed in a room, and not yet settled. The server stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposals {
    /// The seats that have agreed to each [`Proposal`], the proposer first.
    agreed: [Vec<Seat>; 2],
    /// Whether a pause is in force.
    pub is_paused: bool,
    /// What a rematch would be, if not the same again.
    pub next: Option<NextMatch>,
}

/// Another game, or other settings, for the same players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NextMatch {
    /// Who proposed it.
    pub by: Seat,
    /// The game's id.
    pub game: Text,
    /// The match settings.
    pub settings: Settings,
}

impl Proposal {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Draw, Self::Pause];
}

impl Proposals {
    /// The seats that have agreed to `proposal`, the proposer first.
    pub fn agreed(&self, proposal: Proposal) -> &[Seat] {
        &self.agreed[proposal as usize]
    }

    /// The same, to be changed.
    pub fn agreed_mut(&mut self, proposal: Proposal) -> &mut Vec<Seat> {
        &mut self.agreed[proposal as usize]
    }
}
