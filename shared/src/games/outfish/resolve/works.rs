//! Walls: building them, mending them, and their decay.

use super::{Deed, Round};
use crate::games::outfish::chart::require;
use crate::games::outfish::{Action, Cells, Event, Failure, Resource, Side};
use crate::world::Health;

impl Round<'_> {
    pub(super) fn build(&mut self, deeds: &[Deed]) {
        let cost = self.state.rules.walls.cost;
        let [west, east] = Side::BOTH.map(|side| {
            let claim = |deed: &Deed| match deed.action {
                Action::Build(at) if deed.unit.side == side => {
                    (self.state.sea.unit(deed.unit.id)?.goods.algae >= cost).then_some(at)
                }
                _ => None,
            };
            deeds.iter().filter_map(claim).collect::<Cells>()
        });
        self.each(deeds, |round, Deed { unit, action, .. }| {
            let &Action::Build(at) = action else { return Ok(()) };
            require(!round.state.chart().is_occupied(at), Failure::Occupied)?;
            require(!(west & east).contains(at), Failure::Contested)?;
            round.pay(unit.id, Resource::Algae, cost)?;
            round.state.raise_wall(unit.side, at);
            round.events.push(Event::Built { unit: unit.id, at });
            Ok(())
        });
    }

    pub(super) fn repair(&mut self, Deed { unit, action, .. }: &Deed) -> Result<(), Failure> {
        let &Action::Repair(at) = action else { return Ok(()) };
        let rules = self.state.rules.walls;
        let wall = self.state.sea.wall_at(at).filter(|wall| wall.side == unit.side);
        let wall = wall.ok_or(Failure::NoTarget)?;
        require(wall.hp < rules.hp, Failure::Undamaged)?;
        self.pay(unit.id, Resource::Algae, rules.repair_cost)?;
        if let Some(health) = self.state.sea.component_mut::<Health>(wall.id) {
            health.heal(rules.repair);
        }
        self.events.push(Event::Repaired { unit: unit.id, at });
        Ok(())
    }

    pub(super) fn decay(&mut self) {
        if self.state.round.is_multiple_of(self.state.rules.walls.decay_every) {
            let walls = self.state.sea.active_mut().filter(|it| it.components.barrier.is_some());
            walls.filter_map(|wall| wall.components.health.as_mut()).for_each(|it| it.hurt(1));
            self.clear_rubble(true);
        }
    }

    pub(super) fn clear_rubble(&mut self, decayed: bool) {
        for wall in Vec::from_iter(self.state.sea.walls().filter(|wall| wall.hp <= 0)) {
            self.state.sea.retain(|element| element.id() != wall.id);
            self.events.push(Event::WallFell { side: wall.side, at: wall.at, decayed });
        }
    }
}
