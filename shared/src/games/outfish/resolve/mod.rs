//! One round, step by step.

mod combat;
mod context;
mod economy;
mod movement;
mod standing;
mod walls;

use std::cmp::Ordering;

use self::context::{Attempt, Round};
use super::{Event, Finish, Order, Orders, Side, State, Ward};

/// Plays one round, and tells all that happened.
pub(super) fn round(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
    orders.iter().flatten().for_each(|orders| state.sea.issue(orders));
    let mut round = Round { state, events: Vec::new() };
    let mut attempts = round.choose(orders);
    round.each(&attempts, Round::strike);
    round.clear_wrecks();
    if Side::BOTH.iter().all(|&side| round.hub_hp(side) > 0) {
        attempts.retain(|attempt| round.state.sea.get(attempt.unit.id).is_some());
        round.each(&attempts, Round::harvest);
        round.each(&attempts, Round::transfer);
        round.sail(&attempts);
        round.build(&attempts);
        round.each(&attempts, Round::repair);
        round.each(&attempts, Round::run_hub);
        round.decay();
        round.regrow();
    }
    round.retire_orders();
    round.conclude();
    round.events
}

impl Round<'_> {
    /// Each unit's action, in order of number, without those that fail from the start.
    fn choose(&mut self, orders: &[Option<Orders>]) -> Vec<Attempt> {
        let situation = self.state.situation();
        let mut attempts = Vec::new();
        for &unit in &situation.units {
            let orders = orders.get(unit.side.index()).and_then(Option::as_ref);
            let order = situation.sea.get(unit.id).and_then(|it| it.components.order.as_ref());
            let attempt = match (orders.and_then(|orders| orders.actions.get(&unit.id)), order) {
                (Some(action), _) => Attempt { unit, action: action.clone(), standing: false },
                (None, Some(order)) => {
                    Attempt { unit, action: situation.obey(unit, order), standing: true }
                }
                (None, None) => continue,
            };
            match situation.check(unit, &attempt.action) {
                Ok(()) => attempts.push(attempt),
                Err(why) => self.events.push(attempt.failure(why)),
            }
        }
        attempts
    }

    fn hub_hp(&self, side: Side) -> i16 {
        self.state.sea.unit(side.hub()).map_or(0, |hub| hub.hp.max(0))
    }

    fn retire_orders(&mut self) {
        let afloat = Vec::from_iter(self.state.sea.units().map(|unit| unit.id));
        for element in self.state.sea.active_mut() {
            element.components.order.take_if(|order| match order {
                Order::Goto(to) => *to == element.at,
                Order::Guard(Ward::Unit(ward)) => !afloat.contains(ward),
                Order::Queue(kinds) => kinds.is_empty(),
                _ => false,
            });
        }
    }

    fn conclude(&mut self) {
        let hp = Side::BOTH.map(|side| self.hub_hp(side));
        let state = &mut *self.state;
        if hp.iter().all(|&hp| hp > 0) && state.round < state.rules.rounds {
            state.round += 1;
            return;
        }
        let finish = (leader(hp.map(|hp| hp > 0)).map(Finish::LastHub))
            .or(leader(Side::BOTH.map(|side| state.sea.fish(side))).map(Finish::MoreFish))
            .or(leader(hp).map(Finish::SounderHub));
        state.finish = Some(finish.unwrap_or(Finish::Draw));
    }
}

fn leader<T: Ord>([west, east]: [T; 2]) -> Option<Side> {
    match west.cmp(&east) {
        Ordering::Greater => Some(Side::West),
        Ordering::Less => Some(Side::East),
        Ordering::Equal => None,
    }
}
