//! What sets one computer player apart from another.

use crate::Dice;
use crate::game::Level;
use crate::games::outfish::Kind::{
    self, Attack as A, Cargo as C, Constructor as W, Excavator as E, Fisher as F,
};

/// How a computer plays. Benchmarks alter a level's to measure what each part of it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Params {
    /// The fleet that it wants, in the order of launching, after the two boats that it starts with.
    pub fleet: Vec<Kind>,
    /// How many fish boats stay on the home ground while the central one is safe.
    pub(crate) inshore: usize,
    /// The last round in which it trades fish for a boat that it does not need for its defence.
    pub(crate) last_trade: u16,
    /// Whether it matches the enemy's attack boats, and keeps off water that it cannot hold.
    pub prudent: bool,
    /// Whether its attack boats top up their tanks, use cover, and leave fights they would lose.
    pub(crate) drilled: bool,
    /// The first round in which its attack boats leave home waters.
    pub(crate) first_sortie: u16,
    /// By how many attack boats it must lead to go for the enemy hub.
    pub assault_lead: i32,
    /// By how many it lets the enemy lead before it stops everything else to catch up.
    pub tolerance: usize,
}

impl Params {
    /// How `level` plays.
    pub fn of(level: Level) -> Self {
        let normal = Self {
            fleet: vec![F, E, F, F, E, F, A, F, F, A, F, A, A, A],
            inshore: 3,
            last_trade: 120,
            prudent: true,
            drilled: false,
            first_sortie: 0,
            assault_lead: 3,
            tolerance: 0,
        };
        match level {
            Level::Easy => Self {
                fleet: vec![F, F, A],
                last_trade: 0,
                prudent: false,
                first_sortie: 200,
                ..normal
            },
            Level::Normal => normal,
            Level::Hard => Self {
                fleet: vec![F, E, F, W, F, A, E, A, C, A, F, F, A, F],
                last_trade: 160,
                drilled: true,
                assault_lead: 5,
                tolerance: 1,
                ..normal
            },
        }
    }

    /// What a person is advised: `normal`'s way, with a use for every kind of boat.
    pub(super) fn advised() -> Self {
        Self { fleet: vec![F, E, F, F, E, F, A, C, F, A, F, W, A, A], ..Self::of(Level::Normal) }
    }

    /// The same plan with some neighbours in the launching order swapped, and other small changes.
    pub(crate) fn varied(mut self, dice: &mut Dice) -> Self {
        for second in 1..self.fleet.len() {
            if dice.below(4) == 0 {
                self.fleet.swap(second - 1, second);
            }
        }
        self.inshore = self.inshore.saturating_add(dice.below(2));
        self
    }
}
