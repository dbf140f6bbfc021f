//! What a player can expect of an order, if the enemy holds still.

use std::collections::{BTreeMap, BTreeSet};

use super::skirmish::Skirmish;
use super::{Orders, Unit, View};
use crate::Tile;

/// One unit's next round, if every enemy in sight stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The tile on which it ends.
    pub ends_on: Tile,
    /// The enemy that it hits, and for how much.
    pub hits: Option<(Unit, u8)>,
    /// The HP that it loses to the storm, and if all who can hit it do.
    pub risk: u16,
}

impl View {
    /// What `orders` would bring to `unit`, one of the viewer's.
    pub fn forecast(&self, orders: &Orders, unit: Unit) -> Forecast {
        let skirmish = self.rehearse(orders);
        let index = skirmish.units.iter().position(|it| it.id == unit.id);
        let ends_on = index.map_or(unit.at, |index| skirmish.fates[index].at);
        let shot = index.and_then(|index| skirmish.shot(index));
        let hits = shot.map(|(target, damage)| (skirmish.units[target], damage));

        let moved = Unit { at: ends_on, ..unit };
        let is_hit_by = |enemy: &Unit| {
            let (before, after) = (enemy.at.distance(unit.at), enemy.at.distance(ends_on));
            let range = self.rules.units[enemy.kind].range;
            enemy.owner != unit.owner && self.rules.is_in_range(range, before, after)
        };
        let hurts = self.units().filter(is_hit_by).map(|enemy| self.damage(enemy, moved));
        let risk =
            hurts.chain([self.storm_damage(moved)]).map(u16::from).fold(0, u16::saturating_add);
        Forecast { ends_on, hits, risk }
    }

    /// The damage that `orders` would do to each enemy, all hits together.
    pub fn planned_damage(&self, orders: &Orders) -> Vec<(Unit, u16)> {
        let skirmish = self.rehearse(orders);
        let own = skirmish.units.iter().enumerate().filter(|it| Some(it.1.owner) == self.seat);
        let hits = Vec::from_iter(own.filter_map(|(index, _)| skirmish.shot(index)));
        let total = |enemy| {
            hits.iter()
                .filter(|it| skirmish.units[it.0] == enemy)
                .map(|it| u16::from(it.1))
                .fold(0, u16::saturating_add)
        };
        self.units().map(|enemy| (enemy, total(enemy))).filter(|it| it.1 > 0).collect()
    }

    /// For each tile, the enemies in sight that could end this round with it in range.
    pub fn threats(&self) -> BTreeMap<Tile, Vec<Unit>> {
        let mut threats = BTreeMap::<_, Vec<_>>::new();
        for enemy in self.units().filter(|unit| Some(unit.owner) != self.seat) {
            let tiles =
                BTreeSet::from_iter(self.reach(enemy).flat_map(|post| self.range(enemy, post)));
            tiles.into_iter().for_each(|tile| threats.entry(tile).or_default().push(enemy));
        }
        threats
    }

    /// The round played out by the real rules. A view has no enemy's orders, so they all hold.
    fn rehearse(&self, orders: &Orders) -> Skirmish<'_> {
        let (field, mut sea) = (self.field(), self.sea.clone());
        field.issue(&mut sea, orders);
        let mut skirmish = Skirmish::new(field, sea.units().collect());
        skirmish.play(&skirmish.intents(&sea));
        skirmish
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Game, Level};
    use crate::games::mothership::{Event, Mothership};
    use crate::games::testing::start;
    use crate::{Dice, Seat};

    #[test]
    fn a_forecast_comes_true_against_an_enemy_that_holds() {
        let mut state = start::<Mothership>(&[], 1);
        let mut computer = Mothership::computer(Level::Normal, Dice::new(2));
        let mut hits_foreseen = 0;
        while Mothership::verdicts(&state).is_none() {
            let view = Mothership::view(&state, Seat(0).into());
            let orders = computer.orders(&view);
            let report = Mothership::resolve(&mut state, &[Some(orders.clone()), None]);
            for unit in view.own_units() {
                let shot = report.events.iter().find_map(|event| match *event {
                    Event::Shot { by, target, damage } if by?.id == unit.id => {
                        Some((target?.id, damage))
                    }
                    _ => None,
                });
                let hits = view.forecast(&orders, unit).hits;
                assert_eq!(hits.map(|(target, damage)| (target.id, damage)), shot);
                hits_foreseen += usize::from(hits.is_some());
            }
        }
        assert!(hits_foreseen > 0);
    }
}
