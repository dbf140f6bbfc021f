//! Shots and rams. Nothing is removed until all have landed, so they land together.

use super::context::{Attempt, Round};
use crate::games::outfish::{Action, Event, Failure, Resource, Target, Unit};

impl Round<'_> {
    pub(super) fn strike(&mut self, Attempt { unit, action, .. }: &Attempt) -> Result<(), Failure> {
        match *action {
            Action::Fire(target) => {
                let weapon = self.state.rules.units[unit.kind].weapon.ok_or(Failure::Unable)?;
                self.pay(unit.id, Resource::Fish, weapon.fuel)?;
                self.hurt(target, weapon.damage);
                self.events.push(Event::Fired { unit: unit.id, target, damage: weapon.damage });
            }
            Action::Ram(at) => {
                self.hurt(Target::Wall(at), self.state.rules.walls.ram_damage);
                self.events.push(Event::Rammed { unit: unit.id, at });
            }
            _ => {}
        }
        Ok(())
    }

    fn hurt(&mut self, target: Target, damage: u8) {
        let sea = &mut self.state.sea;
        let id = match target {
            Target::Unit(id) => Some(id),
            Target::Wall(at) => sea.wall_at(at).map(|wall| wall.id),
        };
        id.into_iter().for_each(|id| sea.hurt(id, damage));
    }

    /// A fallen hub stays, since its store still counts.
    pub(super) fn clear_wrecks(&mut self) {
        let sea = &mut self.state.sea;
        for wreck in Vec::from_iter(sea.destroyed().filter_map(Unit::of)) {
            if wreck.is_boat() {
                sea.remove(wreck.id);
            }
            self.events.push(Event::Sank(wreck));
        }
        self.clear_rubble(false);
    }
}
