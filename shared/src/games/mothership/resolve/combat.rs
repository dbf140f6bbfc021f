//! Damage: the volley and the storm.

use std::cmp::Reverse;

use super::movement::Manoeuvres;
use super::standing::Duties;
use crate::games::mothership::{Action, Event, Sea, State, Unit, Weapon};
use crate::world::{Health, Id};

pub(super) fn attack(
    state: &mut State,
    manoeuvres: &Manoeuvres,
    duties: &Duties,
    events: &mut Vec<Event>,
) {
    let units: Vec<_> = state.sea.units().collect();
    let take_aim = |(element, weapon): (_, &Weapon)| {
        let attacker = Unit::of(element)?;
        let &Action::Attack { target: named } = duties.get(&attacker.id)? else { return None };
        let in_range = |tile| attacker.at.distance(tile) <= weapon.range.into();
        let ties = state.tile_order(attacker.owner);
        let target = (units.iter().filter(|enemy| enemy.owner != attacker.owner))
            .filter(|&&enemy| {
                in_range(enemy.at)
                    || in_range(manoeuvres.origin(enemy))
                    || manoeuvres.clashed(attacker.id, enemy.id)
            })
            .min_by_key(|enemy| {
                let damage = weapon.damage[enemy.kind];
                (named != Some(enemy.id), Reverse(damage), enemy.hp, ties.rank(enemy.at))
            })?;
        Some((attacker.id, target.id, weapon.damage[target.kind]))
    };
    let volley: Vec<_> = state.sea.with().filter_map(take_aim).collect();

    for &(_, target, damage) in &volley {
        hurt(&mut state.sea, target, damage);
    }
    events.extend(volley.into_iter().map(|(by, target, damage)| Event::Shot {
        by: state.sea.unit(by),
        target: state.sea.unit(target),
        damage,
    }));
}

pub(super) fn storm(state: &mut State, events: &mut Vec<Event>) {
    if state.round < state.rules.storm_begins {
        return;
    }
    for flagship in state.sea.flagships().collect::<Vec<_>>() {
        let damage = state.rules.storm_damage_to(&state.sea, flagship.owner);
        hurt(&mut state.sea, flagship.id, damage);
        events.extend(state.sea.unit(flagship.id).map(|unit| Event::Storm { unit, damage }));
    }
}

fn hurt(sea: &mut Sea, unit: Id, damage: u8) {
    if let Some(health) = sea.component_mut::<Health>(unit) {
        health.hurt(damage);
    }
}
