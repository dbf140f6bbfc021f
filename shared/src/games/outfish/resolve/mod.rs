//! One round, step by step.

mod combat;
mod economy;
mod movement;
mod works;

use std::cmp::Ordering;

use super::{Action, Event, Failure, Finish, Order, Orders, Side, State, Unit, Ward};

/// An action that passed the opening checks.
struct Deed {
    /// Who acts, as they were when the round opened.
    unit: Unit,
    action: Action,
    /// Whether a standing order chose it.
    standing: bool,
}

/// A round under way.
struct Round<'a> {
    state: &'a mut State,
    events: Vec<Event>,
}

/// Plays one round, and tells all that happened.
pub(super) fn round(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
    orders.iter().flatten().for_each(|orders| orders.issue(&mut state.sea));
    let mut round = Round { state, events: Vec::new() };
    let mut deeds = round.choose(orders);
    round.each(&deeds, Round::strike);
    round.clear_wrecks();
    if Side::BOTH.iter().all(|&side| round.hub_hp(side) > 0) {
        deeds.retain(|deed| round.state.sea.get(deed.unit.id).is_some());
        round.each(&deeds, Round::harvest);
        round.each(&deeds, Round::transfer);
        round.sail(&deeds);
        round.build(&deeds);
        round.each(&deeds, Round::repair);
        round.each(&deeds, Round::run_hub);
        round.decay();
        round.regrow();
    }
    round.retire_orders();
    round.conclude();
    round.events
}

impl Round<'_> {
    /// Each unit's action, in order of number, without those that fail from the start.
    fn choose(&mut self, orders: &[Option<Orders>]) -> Vec<Deed> {
        let chart = self.state.chart();
        let mut deeds = Vec::new();
        for &unit in &chart.units {
            let orders = orders.get(unit.side.index()).and_then(Option::as_ref);
            let order = chart.sea.get(unit.id).and_then(|it| it.components.order.as_ref());
            let deed = match (orders.and_then(|orders| orders.actions.get(&unit.id)), order) {
                (Some(action), _) => Deed { unit, action: action.clone(), standing: false },
                (None, Some(order)) => {
                    Deed { unit, action: chart.obey(unit, order), standing: true }
                }
                (None, None) => continue,
            };
            match chart.vet(unit, &deed.action) {
                Ok(()) => deeds.push(deed),
                Err(why) => self.events.push(deed.failure(why)),
            }
        }
        deeds
    }

    /// Offers every deed to one step of the round, which passes over those of other steps.
    fn each(&mut self, deeds: &[Deed], step: impl Fn(&mut Self, &Deed) -> Result<(), Failure>) {
        for deed in deeds {
            if let Err(why) = step(self, deed) {
                self.events.push(deed.failure(why));
            }
        }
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

impl Deed {
    fn failure(&self, why: Failure) -> Event {
        Event::Failed { side: self.unit.side, unit: self.unit.id, why, standing: self.standing }
    }
}

fn leader<T: Ord>([west, east]: [T; 2]) -> Option<Side> {
    match west.cmp(&east) {
        Ordering::Greater => Some(Side::West),
        Ordering::Less => Some(Side::East),
        Ordering::Equal => None,
    }
}
