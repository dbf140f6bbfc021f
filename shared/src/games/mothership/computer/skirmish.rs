//! One round of a battle, played out fast enough to be tried thousands of times.
//!
//! It repeats the rules' Move and Attack steps on a plain list of units, without events. A test
//! holds the two to the same results.

use crate::Tile;
use crate::games::mothership::board::TileOrder;
use crate::games::mothership::{Action, Order, Orders, Unit, View, aim, path};

/// What one unit tries to do this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Intent {
    pub(super) aim: Tile,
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
    steps: u16,
    /// After the volley, and before any storm or repair.
    pub(super) hp: i16,
    pub(super) duty: Action,
}

/// Some of a view's units, and room to play rounds between them.
pub(super) struct Skirmish<'a> {
    view: &'a View,
    /// Intents and fates are in this order too.
    pub(super) units: Vec<Unit>,
    ties: Vec<TileOrder>,
    fates: Vec<Fate>,
    clashes: Vec<(usize, usize)>,
    displaced: Vec<usize>,
}

impl<'a> Skirmish<'a> {
    pub(super) fn new(view: &'a View, units: Vec<Unit>) -> Self {
        let start = |unit: &Unit| view.player(unit.owner).map_or(unit.at, |player| player.start);
        let ties = units.iter().map(|unit| view.board.tile_order(start(unit))).collect();
        Self { view, units, ties, fates: Vec::new(), clashes: Vec::new(), displaced: Vec::new() }
    }

    /// Each unit's intent, if `orders` held the orders of every player.
    pub(super) fn intents(&self, orders: &Orders) -> Vec<Intent> {
        let View { sea, rules, board, .. } = self.view;
        let mut sea = sea.clone();
        // A view leaves out the others' orders, so these are set here rather than issued.
        for element in sea.active_mut().filter(|element| element.components.kind.is_some()) {
            element.components.order = Some(self.view.order(orders, element.id()));
        }
        let mut intents = Vec::with_capacity(self.units.len());
        for side in self.units.chunk_by(|a, b| a.owner == b.owner) {
            let aims = aim::aims(&sea, rules, *board, side[0].owner, self.ties[intents.len()]);
            intents.extend(side.iter().map(|unit| {
                let aim = aims.get(&unit.id).copied().unwrap_or(unit.at);
                let is_prize = || sea.resource_at(aim).is_some_and(|r| r.owner != Some(unit.owner));
                Intent { aim, action: self.view.order(orders, unit.id).duty(aim, is_prize) }
            }));
        }
        intents
    }

    /// What would become of each unit.
    pub(super) fn play(&mut self, intents: &[Intent]) -> (&[Unit], &[Fate]) {
        self.clashes.clear();
        self.fates.clear();
        self.fates.extend(self.units.iter().zip(intents).map(|(unit, intent)| Fate {
            at: intent.aim,
            steps: unit.at.distance(intent.aim),
            hp: unit.hp,
            duty: intent.action,
        }));
        while self.fall_back(intents) {}
        for attacker in 0..self.units.len() {
            if let Some((target, damage)) = self.shot(attacker) {
                self.fates[target].hp -= i16::from(damage);
            }
        }
        (&self.units, &self.fates)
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
                    self.clashes.extend(clashed.then_some((a, b)));
                    yields |= clashed || (other.steps, b) < (own.steps, a);
                }
            }
            self.displaced.extend((yields && own.steps > 0).then_some(a));
        }
        for &index in &self.displaced {
            let fate = &mut self.fates[index];
            fate.steps -= 1;
            fate.at = path(self.units[index].at, intents[index].aim)[usize::from(fate.steps)];
            if !matches!(fate.duty, Action::Attack { .. }) {
                fate.duty = Action::Attack { target: None };
            }
        }
        !self.displaced.is_empty()
    }

    /// Whom the unit at this index hits, and how hard.
    fn shot(&self, index: usize) -> Option<(usize, u8)> {
        let (attacker, fate) = (self.units[index], self.fates[index]);
        let Action::Attack { target: named } = fate.duty else { return None };
        let class = &self.view.rules.units[attacker.kind];
        let in_range = |tile| fate.at.distance(tile) <= class.range.into();
        let (target, (enemy, _)) = (self.units.iter().zip(&self.fates).enumerate())
            .filter(|(_, (other, _))| other.owner != attacker.owner)
            .filter(|&(other, (enemy, end))| {
                in_range(enemy.at) || in_range(end.at) || self.clashes.contains(&(index, other))
            })
            .min_by_key(|&(_, (&enemy, end))| {
                aim::priority(class, named, Unit { at: end.at, ..enemy }, self.ties[index])
            })?;
        Some((target, class.damage[enemy.kind]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;
    use crate::game::{Game, Level};
    use crate::games::mothership::{Event, Mothership};
    use crate::games::testing::start;

    #[test]
    fn a_skirmish_ends_as_the_real_round_does() {
        let mut clashes = 0;
        for (seed, players) in [(1, "2"), (2, "2"), (3, "3"), (4, "4")] {
            let mut state = start::<Mothership>(&[("players", players)], seed);
            let mut computer = Mothership::computer(Level::Normal, Dice::new(seed));
            while state.finish.is_none() && state.round < state.rules.storm_begins {
                let orders: Vec<_> =
                    state.seats().map(|s| Some(computer.orders(&state.view(Some(s))))).collect();
                let units = orders.iter().flatten().flat_map(|o| o.units.clone()).collect();
                let view = state.view(None);
                let mut skirmish = Skirmish::new(&view, view.units().collect());
                let intents = skirmish.intents(&Orders { units, queue: None });
                let (units, fates) = skirmish.play(&intents);

                let events = Mothership::resolve(&mut state, &orders).events;
                clashes += events.iter().filter(|e| matches!(e, Event::Clashed { .. })).count();
                for (unit, fate) in units.iter().zip(fates) {
                    let repair = events.iter().find_map(|event| match *event {
                        Event::Repaired { unit: u, amount } if u.id == unit.id => Some(amount),
                        _ => None,
                    });
                    let repair = repair.map_or(0, i16::from);
                    match state.sea.unit(unit.id) {
                        Some(real) => assert_eq!((fate.at, fate.hp + repair), (real.at, real.hp)),
                        None => assert!(fate.hp <= 0 || !state.is_afloat(unit.owner)),
                    }
                }
            }
        }
        assert!(clashes > 0);
    }
}
