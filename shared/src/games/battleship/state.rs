//! The whole of a match, and the share of it that each viewer gets.

use serde::{Deserialize, Serialize};

use super::{Fleet, Mode, Phase, Rules, SEATS, Shot, View, opponent};
use crate::game::Role;
use crate::{Seat, Viewer};

/// A match of Battleship, hidden fleets included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) clock_secs: Option<u32>,
    /// Who fires next; when both do, whose shots are announced first.
    pub(super) lead: Seat,
    /// Whether a hit has earned `lead` a round alone, in a match where both usually fire.
    pub(super) is_extra_turn: bool,
    pub(super) sides: [Side; 2],
    pub(super) shots: Vec<Shot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Side {
    pub(super) fleet: Option<Fleet>,
    /// The seed of this side's next random orders. Each side has its own, so that one player's
    /// random orders say nothing about the other's fleet.
    pub(super) seed: [u8; 32],
    /// Whether its fleet has sunk or its player has left.
    pub(super) beaten: bool,
}

impl State {
    pub(super) fn phase(&self) -> Phase {
        if self.sides.iter().any(|side| side.beaten) {
            Phase::Over
        } else if self.sides.iter().any(|side| side.fleet.is_none()) {
            Phase::Placing
        } else {
            Phase::Firing
        }
    }

    /// Both seats in the order in which they fire, whatever a damaged record says of `lead`.
    pub(super) fn firing_order(&self) -> [Seat; 2] {
        let second = opponent(self.lead);
        [opponent(second), second]
    }

    pub(super) fn turn(&self) -> Option<Seat> {
        let is_alone = self.rules.mode == Mode::Alternating || self.is_extra_turn;
        (is_alone && self.phase() == Phase::Firing).then(|| self.firing_order()[0])
    }

    pub(super) fn role(&self, seat: Seat) -> Role {
        if self.sides.get(seat.index()).is_none_or(|side| side.beaten) {
            Role::Out
        } else if self.phase() == Phase::Over || self.turn().is_some_and(|turn| turn != seat) {
            Role::Waits
        } else {
            Role::Acts
        }
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let (phase, seat) = (self.phase(), viewer.seat());
        let is_shown = |owner| phase == Phase::Over || seat == Some(owner);
        View {
            phase,
            rules: self.rules,
            seat,
            turn: self.turn(),
            fleets: SEATS.map(|owner| {
                self.sides[owner.index()].fleet.as_ref().filter(|_| is_shown(owner)).cloned()
            }),
            shots: self.shots.clone(),
        }
    }
}
