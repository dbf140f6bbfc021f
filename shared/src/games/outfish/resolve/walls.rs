//! Walls: building them, mending them, and their decay.

use super::context::{Attempt, Round};
use crate::games::outfish::situation::require;
use crate::games::outfish::{Action, Cells, Event, Failure, Resource, Side, Wall};

impl Round<'_> {
    pub(super) fn build(&mut self, attempts: &[Attempt]) {
        let cost = self.state.rules.walls.cost;
        let [west, east] = Side::BOTH.map(|side| {
            let claim = |attempt: &Attempt| match attempt.action {
                Action::Build(at) if attempt.unit.side == side => {
                    (self.state.sea.unit(attempt.unit.id)?.goods.algae >= cost).then_some(at)
                }
                _ => None,
            };
            attempts.iter().filter_map(claim).collect::<Cells>()
        });
        self.each(attempts, |round, Attempt { unit, action, .. }| {
            let &Action::Build(at) = action else { return Ok(()) };
            require(!round.state.situation().is_occupied(at), Failure::Occupied)?;
            require(!(west & east).contains(at), Failure::Contested)?;
            round.pay(unit.id, Resource::Algae, cost)?;
            round.state.raise_wall(unit.side, at);
            round.events.push(Event::Built { unit: unit.id, at });
            Ok(())
        });
    }

    pub(super) fn repair(&mut self, Attempt { unit, action, .. }: &Attempt) -> Result<(), Failure> {
        let &Action::Repair(at) = action else { return Ok(()) };
        let rules = self.state.rules.walls;
        let wall = self.state.sea.wall_at(at).filter(|wall| wall.side == unit.side);
        let wall = wall.ok_or(Failure::NoTarget)?;
        require(wall.hp < rules.hp, Failure::Undamaged)?;
        self.pay(unit.id, Resource::Algae, rules.repair_cost)?;
        self.state.sea.heal(wall.id, rules.repair);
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
        for wall in Vec::from_iter(self.state.sea.destroyed().filter_map(Wall::of)) {
            self.state.sea.remove(wall.id);
            self.events.push(Event::WallFell { side: wall.side, at: wall.at, decayed });
        }
    }
}
