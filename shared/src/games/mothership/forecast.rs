//! What a player can expect of an order, if the enemy holds still.

use super::{Action, Orders, Unit, View, aim};
use crate::Tile;

/// One unit's next round, if every enemy in sight stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The tile on which it ends.
    pub ends_on: Tile,
    /// The enemy that it hits, and for how much.
    pub hits: Option<(Unit, u8)>,
    /// The HP that it loses if all who can hit it do.
    pub risk: u16,
}

impl View {
    /// What `orders` would bring to `unit`, one of the viewer's.
    pub fn forecast(&self, orders: &Orders, unit: Unit) -> Forecast {
        let mut route = self.plan(orders).remove(&unit.id).unwrap_or_default();
        let enemies = self.units().filter(|other| other.owner != unit.owner);
        while route.pop_if(|tile| enemies.clone().any(|enemy| enemy.at == *tile)).is_some() {}
        let ends_on = route.pop().unwrap_or(unit.at);

        let order = self.order(orders, unit.id);
        let has_prize = self.resource_at(ends_on).is_some_and(|r| r.owner != Some(unit.owner));
        let fires = matches!(order.duty(ends_on, || has_prize), Action::Attack { .. });
        let range = |unit: Unit| u16::from(self.rules.units[unit.kind].range);
        let ties = self.tile_order(unit.owner);
        let class = &self.rules.units[unit.kind];
        let hits = (enemies.clone())
            .filter(|enemy| fires && ends_on.distance(enemy.at) <= range(unit))
            .min_by_key(|&enemy| aim::priority(class, order.target(), enemy, ties))
            .map(|enemy| (enemy, self.damage(unit, enemy)));
        let risk = enemies
            .filter(|&enemy| {
                enemy.at.distance(unit.at).min(enemy.at.distance(ends_on)) <= range(enemy)
            })
            .fold(0_u16, |risk, enemy| risk.saturating_add(self.damage(enemy, unit).into()));
        Forecast { ends_on, hits, risk }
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
