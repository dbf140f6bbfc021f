//! Goods: gathering them, passing them on, and what the hub makes of them.

use super::context::{Attempt, Round};
use crate::Tile;
use crate::games::outfish::components::deposit_id;
use crate::games::outfish::situation::require;
use crate::games::outfish::{
    Action, Deposit, Event, Failure, Goods, Kind, Order, Resource, Transfer, Unit,
};
use crate::world::Id;

impl Round<'_> {
    fn goods(&mut self, unit: Id) -> Result<&mut Goods, Failure> {
        self.state.sea.component_mut(unit).ok_or(Failure::NoTarget)
    }

    fn room(&self, unit: Id, resource: Resource) -> u32 {
        let room = |it: Unit| self.state.rules.units[it.kind].hold.room(it.goods, resource);
        self.state.sea.unit(unit).map_or(0, room)
    }

    /// Takes the whole price from what `unit` carries, or nothing.
    pub(super) fn pay(&mut self, unit: Id, resource: Resource, price: u32) -> Result<(), Failure> {
        let held = &mut self.goods(unit)?[resource];
        *held = held.checked_sub(price).ok_or(match resource {
            Resource::Fish => Failure::NoFish,
            Resource::Metal => Failure::NoMetal,
            Resource::Algae => Failure::NoAlgae,
        })?;
        Ok(())
    }

    pub(super) fn harvest(&mut self, attempt: &Attempt) -> Result<(), Failure> {
        let &Attempt { unit, action: Action::Harvest, .. } = attempt else { return Ok(()) };
        let class = self.state.rules.units[unit.kind];
        let deposit: &mut Deposit =
            self.state.sea.component_mut(deposit_id(unit.at)).ok_or(Failure::NoTarget)?;
        let (resource, room) = (deposit.resource, class.hold.room(unit.goods, deposit.resource));
        require(deposit.stock > 0, Failure::NoStock).and(require(room > 0, Failure::NoRoom))?;
        let amount = class.harvester.ok_or(Failure::Unable)?.rate.min(deposit.stock).min(room);
        deposit.stock -= amount;
        self.goods(unit.id)?[resource] += amount;
        self.events.push(Event::Harvested { unit: unit.id, resource, amount });
        Ok(())
    }

    pub(super) fn transfer(&mut self, attempt: &Attempt) -> Result<(), Failure> {
        let (from, to, Transfer { partner, resource: only, amount }) = match attempt.action {
            Action::Give(terms) => (attempt.unit.id, terms.partner, terms),
            Action::Take(terms) => (terms.partner, attempt.unit.id, terms),
            _ => return Ok(()),
        };
        require(self.state.sea.unit(partner).is_some(), Failure::NoTarget)?;
        let held = *self.goods(from)?;
        let offered = only.map_or(held, |resource| Goods::of(resource, held[resource]));
        require(offered.total() > 0, Failure::NoStock)?;
        let mut goods = Goods::default();
        for resource in Resource::ALL {
            let wanted = amount.unwrap_or(u32::MAX) - goods.total();
            goods[resource] = offered[resource].min(wanted).min(self.room(to, resource));
            self.goods(from)?[resource] -= goods[resource];
            self.goods(to)?[resource] += goods[resource];
        }
        require(goods.total() > 0, Failure::NoRoom)?;
        self.events.push(Event::Transferred { from, to, goods });
        Ok(())
    }

    pub(super) fn run_hub(&mut self, attempt: &Attempt) -> Result<(), Failure> {
        let hub = attempt.unit;
        match attempt.action {
            // A queue that cannot go on yet is only waiting, which is no failure.
            Action::Spawn { kind, at } if attempt.standing => {
                if self.spawn(hub, kind, at).is_ok()
                    && let Some(Order::Queue(kinds)) = self.state.sea.component_mut(hub.id)
                {
                    kinds.remove(0);
                }
                Ok(())
            }
            Action::Spawn { kind, at } => self.spawn(hub, kind, at),
            Action::Trade(metal) => {
                let fish = metal * self.state.rules.trade_price;
                self.pay(hub.id, Resource::Fish, fish)?;
                self.goods(hub.id)?.metal += metal;
                self.events.push(Event::Traded { side: hub.side, fish, metal });
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn spawn(&mut self, hub: Unit, kind: Kind, at: Option<Tile>) -> Result<(), Failure> {
        let (cap, cost) = (self.state.rules.fleet_cap, self.state.rules.units[kind].cost);
        require(self.state.sea.fleet_size(hub.side) < cap.into(), Failure::FleetFull)?;
        require(self.goods(hub.id)?.metal >= cost, Failure::NoMetal)?;
        let situation = self.state.situation();
        let berth = match at {
            Some(at) => situation.berths(hub.side, kind).contains(at).then_some(at),
            None => situation.berth(hub.side, kind),
        };
        let berth = berth.ok_or(Failure::Occupied)?;
        self.pay(hub.id, Resource::Metal, cost)?;
        let id = self.state.launch(hub.side, kind, berth);
        self.events.extend(self.state.sea.unit(id).map(Event::Launched));
        Ok(())
    }

    pub(super) fn regrow(&mut self) {
        if self.state.round.is_multiple_of(self.state.rules.regrow_every) {
            for deposit in self.state.sea.each_mut::<Deposit>().filter(|it| it.regrows) {
                deposit.stock = deposit.max.min(deposit.stock + 1);
            }
        }
    }
}
