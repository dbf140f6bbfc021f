//! The odds that `hard` works out from a player's view, for the coach to show.

use super::aim;
use super::deduction::Deduction;
use super::odds::{Field, Odds};
use crate::games::battleship::cells::Cells;
use crate::games::battleship::{Phase, View, opponent};
use crate::{Dice, Tile};

/// The odds in the enemy's waters and the best next shot, from the announced shots alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    chances: Field,
    best: Option<Tile>,
}

impl Advice {
    /// Advice for the player who has `view` and has `chosen` some cells of a salvo already. There
    /// is none for a spectator, or outside the battle.
    pub fn new(view: &View, chosen: &[Tile]) -> Option<Self> {
        let seat = view.seat.filter(|_| view.phase == Phase::Firing)?;
        let known = Deduction::new(view, opponent(seat));
        // Fixed dice, so that the same view always gets the same advice.
        let odds = Odds::new(&known, &mut Dice::new(0));
        let untried = known.untried();
        let mut chances = odds.untouched(&known, untried, |_| 1.0);
        for tile in untried.tiles() {
            // Untouched ships are counted as if alone, but fit only where no damaged one lies.
            let damaged = odds.damaged[tile];
            chances[tile] = (damaged + (1.0 - damaged) * chances[tile].min(1.0)).min(1.0);
        }
        let open = untried - chosen.iter().copied().collect();
        Some(Self { chances, best: aim::best(&known, &odds, open, 0.0).tiles().next() })
    }

    /// The estimated chance, from 0 to 1, that a shot at `tile` hits a fleet that a person placed.
    /// It is 0 for a cell that cannot be fired at.
    pub fn chance(&self, tile: Tile) -> f64 {
        self.chances.sum(Cells::of(tile))
    }

    /// Where `hard` would fire. It looks ahead, so this is not always the likeliest cell.
    pub fn best(&self) -> Option<Tile> {
        self.best
    }
}
