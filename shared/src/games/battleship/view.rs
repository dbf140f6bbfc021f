//! What one viewer knows of a match.

use serde::{Deserialize, Serialize};

use super::{Fleet, Orders, Rules, Shot, Waters, opponent};
use crate::game::Replica;
use crate::{DecodeError, Dice, Seat};

/// The stage that a match has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Both players are hiding their fleets.
    Placing,
    /// The battle is on.
    Firing,
    /// A fleet has sunk, or a player has left.
    Over,
}

/// What one viewer knows of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The stage that the match has reached.
    pub phase: Phase,
    /// The variant that is played.
    pub rules: Rules,
    /// The viewer's seat, unless they only watch.
    pub seat: Option<Seat>,
    /// Who fires next during a battle, unless both players do.
    pub turn: Option<Seat>,
    /// Each seat's fleet: the viewer's own once it is placed, and both at the end.
    pub fleets: [Option<Fleet>; 2],
    /// Every shot so far, in order.
    pub shots: Vec<Shot>,
}

impl View {
    /// What the viewer knows of the grid in which `owner` hides.
    pub fn waters(&self, owner: Seat) -> Waters {
        let fleet = self.fleets.get(owner.index()).and_then(Option::as_ref);
        Waters::after(self.rules, owner, fleet, &self.shots)
    }

    /// How many shots the viewer fires when it is next their turn.
    pub fn shots_due(&self) -> usize {
        match self.seat {
            Some(seat) if self.phase == Phase::Firing && self.rules.salvo => {
                self.waters(seat).afloat().min(self.waters(opponent(seat)).untried().len())
            }
            Some(_) if self.phase == Phase::Firing => 1,
            _ => 0,
        }
    }
}

impl Orders {
    /// Legal orders for the seat that has `view`, chosen by chance alone.
    pub fn random(view: &View, dice: &mut Dice) -> Self {
        match view.seat {
            Some(seat) if view.phase != Phase::Placing => {
                let mut targets: Vec<_> = view.waters(opponent(seat)).untried().tiles().collect();
                dice.shuffle(&mut targets);
                targets.truncate(view.shots_due());
                Self::Fire(targets)
            }
            _ => Self::from(&Fleet::random(view.rules, dice)),
        }
    }
}

/// The way from one [`View`] to a later one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delta {
    /// These shots were fired, from which it follows who fires next.
    Fired(Vec<Shot>),
    /// The match entered another phase.
    Entered {
        /// The new phase.
        phase: Phase,
        /// Who fires next.
        turn: Option<Seat>,
        /// The fleets that the viewer now knows.
        fleets: [Option<Fleet>; 2],
        /// The shots that were fired on the way.
        shots: Vec<Shot>,
    },
}

impl Replica for View {
    type Delta = Delta;

    fn delta(&self, newer: &Self) -> Delta {
        let shots = newer.shots.get(self.shots.len()..).unwrap_or_default().to_vec();
        if self.phase == newer.phase {
            Delta::Fired(shots)
        } else {
            let Self { phase, turn, ref fleets, .. } = *newer;
            Delta::Entered { phase, turn, fleets: fleets.clone(), shots }
        }
    }

    fn apply(&mut self, delta: Delta) -> Result<(), DecodeError> {
        let (Delta::Fired(shots) | Delta::Entered { shots, .. }) = &delta;
        if self.shots.len() + shots.len() > 2 * self.rules.grid().len() {
            return Err(DecodeError);
        }
        self.shots.extend(shots);
        if let Delta::Entered { phase, turn, fleets, .. } = delta {
            (self.phase, self.turn, self.fleets) = (phase, turn, fleets);
        } else if !shots.is_empty() {
            self.turn = self.rules.turn_after(shots);
        }
        Ok(())
    }
}
