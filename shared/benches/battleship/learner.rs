//! An opponent that has practised against `hard`: it knows where `hard` tends to hide, and always
//! uses the one fleet that it has found `hard` slowest to sink.

use ironwake_shared::Dice;
use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::games::battleship::{Battleship, Fleet, Orders, Phase, View};

use crate::textbook::Textbook;

const FLEETS_STUDIED: usize = 20_000;
/// How often it moves one of its ships, and keeps the move if that helps.
const MOVES_TRIED: usize = 150;

pub(crate) struct Learner {
    fleet: Fleet,
    shooter: Textbook,
}

impl Learner {
    /// `view` is of a match's start, and `cost` gives the shots that `hard` needs for a fleet.
    pub(crate) fn train(view: &View, dice: &mut Dice, cost: impl Fn(&Fleet) -> f64) -> Self {
        let mut hard = Battleship::computer(Level::Hard, Dice::new(dice.seed()));
        let placed = |_| match hard.orders(view) {
            Orders::Place(placements) => Fleet::checked(&placements, view.rules).ok(),
            Orders::Fire(_) => None,
        };
        let mut shooter = Textbook::new(Dice::new(0));
        shooter.study(&Vec::from_iter((0..FLEETS_STUDIED).filter_map(placed)));

        let (mut fleet, mut most) = (Fleet::random(view.rules, dice), 0.0);
        for ship in view.rules.ships().each().cycle().take(MOVES_TRIED) {
            let other = Fleet::random(view.rules, dice)[ship];
            let moved =
                Vec::from_iter(fleet.ships().map(|(it, at)| if it == ship { other } else { at }));
            if let Ok(moved) = Fleet::checked(&moved, view.rules)
                && let shots = cost(&moved)
                && shots > most
            {
                (fleet, most) = (moved, shots);
            }
        }
        Self { fleet, shooter }
    }

    pub(crate) fn again(&self, dice: Dice) -> Self {
        Self { fleet: self.fleet.clone(), shooter: self.shooter.again(dice) }
    }
}

impl Computer<Battleship> for Learner {
    fn orders(&mut self, view: &View) -> Orders {
        if view.phase == Phase::Placing { (&self.fleet).into() } else { self.shooter.orders(view) }
    }
}
