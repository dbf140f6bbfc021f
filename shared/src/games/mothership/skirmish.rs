//! The Move and Attack steps: everyone moves at once, those who lose a contested tile fall back,
//! and then all fire together.
//!
//! They are played on a plain list of units, so that the computer can try thousands of rounds.

use super::board::TileOrder;
use super::field::Field;
use super::{Action, Order, Sea, Unit, aim};
use crate::Tile;

/// What one unit tries to do this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Intent {
    pub(super) aim: Tile,
    /// The length of its path there.
    pub(super) steps: u16,
    /// What it does if it gets there.
    pub(super) action: Action,
}

impl Intent {
    pub(super) fn order(self) -> Order {
        Order::Go { to: self.aim, action: self.action }
    }
}

/// How the round ends for one unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fate {
    pub(super) at: Tile,
    /// How far along its path it got.
    pub(super) steps: u16,
    /// After the volley, and before any storm or repair.
    pub(super) hp: i16,
    pub(super) duty: Action,
}

/// Some units, and room to play rounds between them.
pub(super) struct Skirmish<'a> {
    field: Field<'a>,
    /// By seat and then oldest first. Intents and fates are in this order too.
    pub(super) units: Vec<Unit>,
    ties: Vec<TileOrder>,
    pub(super) fates: Vec<Fate>,
    /// The enemies that reached a tile together, earliest first, and each pair both ways round.
    pub(super) clashes: Vec<([usize; 2], Tile)>,
    displaced: Vec<usize>,
}

impl<'a> Skirmish<'a> {
    pub(super) fn new(field: Field<'a>, units: Vec<Unit>) -> Self {
        let ties = units.iter().map(|unit| field.ties(unit.owner)).collect();
        Self { field, units, ties, fates: Vec::new(), clashes: Vec::new(), displaced: Vec::new() }
    }

    /// Each unit's intent under the standing orders in `sea`.
    pub(super) fn intents(&self, sea: &Sea) -> Vec<Intent> {
        let mut intents = Vec::with_capacity(self.units.len());
        for side in self.units.chunk_by(|a, b| a.owner == b.owner) {
            let aims = aim::aims(sea, &self.field, side[0].owner);
            intents.extend(side.iter().filter_map(|unit| sea.get(unit.id)).map(|unit| {
                let (aim, steps) = aims.get(&unit.id()).copied().unwrap_or((unit.at, 0));
                let order = unit.components.order.unwrap_or_default();
                Intent { aim, steps, action: order.duty(aim, || sea.can_capture(unit, aim)) }
            }));
        }
        intents
    }

    /// Works out the fates and the clashes.
    pub(super) fn play(&mut self, intents: &[Intent]) {
        self.clashes.clear();
        self.fates.clear();
        self.fates.extend(self.units.iter().zip(intents).map(|(unit, intent)| Fate {
            at: intent.aim,
            steps: intent.steps,
            hp: unit.hp,
            duty: intent.action,
        }));
        while self.fall_back(intents) {}
        for attacker in 0..self.units.len() {
            if let Some((target, damage)) = self.shot(attacker) {
                self.fates[target].hp = self.fates[target].hp.saturating_sub(damage.into());
            }
        }
    }

    /// One pass over every shared tile. Returns whether anyone fell back.
    fn fall_back(&mut self, intents: &[Intent]) -> bool {
        self.displaced.clear();
        for (a, own) in self.fates.iter().enumerate() {
            let mut yields = false;
            for (b, other) in self.fates.iter().enumerate() {
                if other.at == own.at && b != a {
                    let is_level = other.steps == own.steps;
                    let clashed = is_level && self.units[a].owner != self.units[b].owner;
                    self.clashes.extend(clashed.then_some(([a, b], own.at)));
                    yields |= clashed || (other.steps, b) < (own.steps, a);
                }
            }
            self.displaced.extend((yields && own.steps > 0).then_some(a));
        }
        for &index in &self.displaced {
            let fate = &mut self.fates[index];
            fate.steps -= 1;
            let path = self.field.path(self.units[index], intents[index].aim);
            fate.at = path.get(usize::from(fate.steps)).copied().unwrap_or(self.units[index].at);
            if !matches!(fate.duty, Action::Attack { .. }) {
                fate.duty = Action::Attack { target: None };
            }
        }
        !self.displaced.is_empty()
    }

    /// Whom the unit at this index hits, and how hard.
    pub(super) fn shot(&self, index: usize) -> Option<(usize, u8)> {
        let (attacker, fate) = (self.units[index], self.fates[index]);
        let Action::Attack { target: named } = fate.duty else { return None };
        let Field { rules, terrain, .. } = self.field;
        let range = rules.units[attacker.kind].range;
        let clashed = |other| self.clashes.iter().any(|clash| clash.0 == [index, other]);
        let (target, _, damage) = (self.units.iter().zip(&self.fates).enumerate())
            .filter(|(_, (other, _))| other.owner != attacker.owner)
            .filter(|&(other, (enemy, end))| {
                rules.is_in_range(range, fate.at.distance(enemy.at), fate.at.distance(end.at))
                    || clashed(other)
            })
            .map(|(other, (&enemy, end))| (other, Unit { at: end.at, ..enemy }))
            .map(|(other, enemy)| (other, enemy, terrain.damage(rules, attacker.kind, enemy)))
            .min_by_key(|&(_, enemy, damage)| {
                aim::priority(named, enemy, damage, self.ties[index])
            })?;
        Some((target, damage))
    }
}
