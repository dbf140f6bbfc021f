//! Checks on untrusted input: stored starting states, and orders.
//!
//! The ranges may widen in later releases, but never narrow.

use std::collections::BTreeSet;
use std::time::Duration;

use super::state::{FIRST_RESOURCE_ID, Side};
use super::{
    Action, Build, Builder, Components, Kind, Order, Orders, Rules, Site, State, Unit, UnitOrder,
    View,
};
use crate::Seat;
use crate::game::Illegal;
use crate::world::{Element, Health, Id};

const MOST_CREDITS: u32 = 999;
const MOST_HP: u8 = 99;
const MOST_TILES: u8 = 12;
const MOST_UNITS: u8 = 20;
const MOST_RESOURCES: usize = 64;
const CLOCKS: std::ops::Range<Duration> = Duration::from_secs(1)..Duration::from_secs(1 << 32);

pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    let State { board, terrain, rules, clock, round, sides, sea, finish, .. } = state;
    (2..=6).contains(&seats)
        && sides.len() == seats
        && (5..=40).contains(&board.width)
        && (5..=26).contains(&board.height)
        && (*round, finish) == (1, &None)
        && clock.is_none_or(|clock| CLOCKS.contains(&clock))
        && are_valid(rules)
        && terrain.reefs.iter().chain(&terrain.deeps).all(|&tile| board.contains(tile))
        && sea.resources().all(|resource| !terrain.reefs.contains(&resource.at))
        && sea.units().all(|unit| state.field().pathfinder(unit.kind).can_enter(unit.at))
        && sea.resources().count() <= MOST_RESOURCES
        && sea.iter().all(|element| is_newly_made(state, element))
        && are_distinct(sea.units().map(|unit| unit.at))
        && are_distinct(sea.resources().map(|resource| resource.at))
        && state.seats().zip(sides).all(|(seat, side)| is_ready(state, seat, side))
}

/// A storm that comes, and that hurts Motherships which never repair, ends every match.
fn are_valid(rules: &Rules) -> bool {
    let is_valid = |kind| {
        let class = rules.units[kind];
        (1..=MOST_HP.into()).contains(&class.hp)
            && class.speed.max(class.range) <= MOST_TILES
            && Kind::ALL.into_iter().all(|target| class.damage[target] <= MOST_HP)
            && class.cost <= MOST_CREDITS
            && class.flagship == (kind == Kind::Mothership)
            && !(class.flagship && class.built_by.is_some())
    };
    let storm = [rules.storm_damage, rules.storm_damage_behind];
    Kind::ALL.into_iter().all(is_valid)
        && rules.base_income <= MOST_CREDITS
        && rules.base_fleet_cap.max(rules.max_fleet_cap) <= MOST_UNITS
        && rules.repair <= MOST_HP
        && (1..=1000).contains(&rules.storm_begins)
        && storm.iter().all(|damage| (1..=MOST_HP).contains(damage))
        && rules.surcharge.is_none_or(|surcharge| surcharge <= MOST_CREDITS)
        && rules.ring.is_none_or(|ring| ring.damage <= MOST_HP)
        && rules.sight.is_none_or(|sight| sight <= MOST_TILES)
}

/// Whether `element` is a resource, or a unit afloat as the unit table describes it.
fn is_newly_made(state: &State, element: &Element<Components>) -> bool {
    let parts = &element.components;
    let is_well_formed = match (Unit::of(element), parts.site) {
        (Some(unit), _) => {
            let side = state.sides.get(unit.owner.index());
            let whole = state.rules.components(unit.kind);
            let is_fit = |health: Health| {
                (1..=health.max).contains(&health.hp) && health.max <= MOST_HP.into()
            };
            *parts == Components { health: parts.health, ..whole }
                && parts.health.is_some_and(is_fit)
                && unit.id == Id::of_unit(unit.owner, unit.number())
                && side.is_some_and(|side| unit.number() < side.launched)
        }
        (None, Some(site)) => {
            let builder = (site == Site::Shipyard).then_some(Builder::Slipway);
            *parts == Components { site: Some(site), builder, ..Components::default() }
                && element.id().0 >= FIRST_RESOURCE_ID
        }
        (None, None) => false,
    };
    is_well_formed
        && element.active
        && state.board.contains(element.at)
        && element.owner.is_none_or(|owner| state.is_afloat(owner))
}

fn is_ready(state: &State, seat: Seat, Side { player, queue, launched }: &Side) -> bool {
    player.afloat
        && player.credits <= MOST_CREDITS
        && state.board.contains(player.start)
        && queue.is_empty()
        && *launched <= MOST_UNITS.into()
        && state.sea.flagships().filter(|flagship| flagship.owner == seat).count() == 1
}

fn are_distinct<T: Ord>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.all(|item| seen.insert(item))
}

/// Every entry must name a different thing that the seat owns, which also bounds the size.
pub(super) fn check_orders(view: &View, orders: &Orders) -> Result<(), Illegal> {
    let Some(seat) = view.seat else { return refuse("Spectators cannot give orders.") };
    let mut ordered = BTreeSet::new();
    for &UnitOrder { unit: id, order } in &orders.units {
        let Some(unit) = view.unit(id).filter(|unit| unit.owner == seat) else {
            return refuse(format!("You have no unit {}.", id.0));
        };
        if !ordered.insert(id) {
            return refuse(format!("The {} on {} has two orders.", unit.kind, unit.at));
        }
        check_order(view, unit, order)?;
    }
    let mut busy = BTreeSet::new();
    for &build in orders.queue.iter().flatten() {
        check_build(view, seat, build)?;
        if !busy.insert(build.builder) {
            return refuse("A Mothership or Shipyard can queue only one unit at a time.");
        }
    }
    Ok(())
}

fn check_order(view: &View, unit: Unit, order: Order) -> Result<(), Illegal> {
    if let Order::Go { to, action } = order {
        if !view.board.contains(to) {
            return refuse(format!("{to} is off the board."));
        }
        if action == Action::Capture && !view.rules.units[unit.kind].captures {
            return refuse(format!("A {} cannot capture.", unit.kind));
        }
    }
    // Units struck by a resignation still count, so that orders given before it stay good.
    match order.target().map(|target| view.sea.get(target).and_then(Unit::of)) {
        Some(None) => refuse("There is no such enemy in sight."),
        Some(Some(target)) if target.owner == unit.owner => {
            refuse(format!("The {} on {} is your own.", target.kind, target.at))
        }
        _ => Ok(()),
    }
}

fn check_build(view: &View, seat: Seat, Build { builder, kind }: Build) -> Result<(), Illegal> {
    let own = view.sea.get(builder).filter(|element| element.owner == Some(seat));
    let Some(builder) = own.and_then(|element| element.components.builder) else {
        return refuse("You can build only at your Mothership and your own Shipyards.");
    };
    if view.rules.units[kind].built_by != Some(builder) {
        let offered: Vec<_> = view.rules.built_by(builder).map(Kind::name).collect();
        return refuse(format!("That builds a {}, not a {kind}.", offered.join(" or a ")));
    }
    Ok(())
}

fn refuse(reason: impl Into<String>) -> Result<(), Illegal> {
    Err(Illegal(reason.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mothership::Mothership;
    use crate::games::testing::start;

    fn passes(change: impl FnOnce(&mut State)) -> bool {
        let mut state = start::<Mothership>(&[], 1);
        change(&mut state);
        is_valid_start(&state, 2)
    }

    #[test]
    fn a_start_from_another_balance_is_valid() {
        assert!(passes(|it| (it.rules.base_income, it.rules.storm_begins) = (5, 900)));
        assert!(passes(|it| it.board.width += 4));
    }

    #[test]
    fn a_start_that_could_never_end_or_be_drawn_is_not() {
        assert!(!passes(|it| it.rules.storm_damage = 0));
        assert!(!passes(|it| it.rules.storm_begins = u16::MAX));
        assert!(!passes(|it| it.sea.retain(|element| element.owner != Some(Seat(1)))));
        assert!(!passes(|it| it.board.width = 0));
        assert!(!passes(|it| it.sides.truncate(1)));
    }
}
