//! What the survivors gain: resources, repairs, new units and credits.

use std::mem;

use super::combat::Duties;
use crate::games::mothership::{Action, Build, Builder, Event, Resource, Sea, Site, State, Unit};
use crate::world::Id;
use crate::{Seat, Tile};

fn on_duty(sea: &Sea, duties: &Duties, action: Action) -> Vec<Unit> {
    sea.units().filter(|unit| duties.get(&unit.id) == Some(&action)).collect()
}

pub(super) fn capture(state: &mut State, duties: &Duties, events: &mut Vec<Event>) {
    for Unit { owner: by, at, .. } in on_duty(&state.sea, duties, Action::Capture) {
        let Some(Resource { id, owner, site, .. }) = state.sea.resource_at(at) else { continue };
        let (new_owner, event) = match owner {
            None => (Some(by), Event::Captured { by, site, at }),
            Some(from) => (None, Event::Neutralised { by: Some(by), from, site, at }),
        };
        if let Some(resource) = state.sea.get_mut(id) {
            resource.owner = new_owner;
            events.push(event);
        }
    }
}

/// Nobody keeps an Island that the storm covers.
pub(super) fn flood(state: &mut State, events: &mut Vec<Event>) {
    let State { rules, board, round, sea, .. } = state;
    for Resource { id, owner, site, at } in Vec::from_iter(sea.resources()) {
        if site == Site::Island
            && rules.exposure(*board, *round, at) > 0
            && let Some((from, island)) = owner.zip(sea.get_mut(id))
        {
            island.owner = None;
            events.push(Event::Neutralised { by: None, from, site, at });
        }
    }
}

pub(super) fn repair(state: &mut State, duties: &Duties, events: &mut Vec<Event>) {
    let (field, sea) = state.field_and_sea();
    for unit in on_duty(sea, duties, Action::Wait) {
        if sea.get(unit.id).is_some_and(|element| field.can_repair(sea, element)) {
            let amount = sea.heal(unit.id, field.rules.repair);
            events.extend(sea.unit(unit.id).map(|unit| Event::Repaired { unit, amount }));
        }
    }
}

/// No tile is open to two players' builders, so the order of the seats decides nothing.
pub(super) fn build(state: &mut State, events: &mut Vec<Event>) {
    for seat in state.afloat() {
        let mut queue = mem::take(&mut state.sides[seat.index()].queue);
        queue.retain(|build| state.sea.get(build.builder).is_some_and(|b| b.owner == Some(seat)));
        queue.retain(|&build| {
            let built = try_build(state, seat, build);
            events.extend(built.map(|unit| Event::Built { unit }));
            built.is_none()
        });
        state.sides[seat.index()].queue = queue;
    }
}

fn try_build(state: &mut State, seat: Seat, build: Build) -> Option<Unit> {
    let cap = state.rules.fleet_cap(state.sea.islands(seat));
    let price = state.rules.price(build.kind, state.sea.fleet_size(seat), cap)?;
    // One more would take the id, and so the place, of the next seat's Mothership.
    if u32::from(state.sides[seat.index()].launched) >= Id::PER_SEAT {
        return None;
    }
    let berth = berth(state, seat, build)?;
    let credits = &mut state.sides[seat.index()].player.credits;
    *credits = credits.checked_sub(price)?;
    state.launch(seat, build.kind, berth)
}

/// Where the new unit would appear.
fn berth(state: &State, seat: Seat, build: Build) -> Option<Tile> {
    let sea = &state.sea;
    let builder = sea.get(build.builder)?;
    let (field, kind) = (state.field(), build.kind);
    let is_empty =
        |&tile: &Tile| sea.unit_at(tile).is_none() && field.pathfinder(kind).can_enter(tile);
    match builder.components.builder? {
        Builder::Slipway => Some(builder.at).filter(is_empty),
        Builder::Deck => (state.board.within(builder.at, 1).filter(is_empty))
            .filter(|&tile| sea.resource_at(tile).is_none())
            .filter(|&tile| sea.flagships().all(|f| f.owner == seat || f.at.distance(tile) > 1))
            .min_by_key(|&tile| field.ties(seat).rank(tile)),
    }
}

pub(super) fn pay_income(state: &mut State) {
    for seat in state.afloat() {
        let income = state.rules.income(state.sea.islands(seat));
        let credits = &mut state.sides[seat.index()].player.credits;
        *credits = credits.saturating_add(income);
    }
}
