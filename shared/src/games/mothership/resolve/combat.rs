//! The moves, the volley and the storm.

use std::collections::BTreeMap;

use crate::games::mothership::skirmish::Skirmish;
use crate::games::mothership::{Action, Event, State, Unit};
use crate::world::Id;

/// What each unit does once it has moved.
pub(super) type Duties = BTreeMap<Id, Action>;

/// Plays a skirmish between all the units, and carries its results over to the sea.
pub(super) fn move_and_attack(state: &mut State, events: &mut Vec<Event>) -> Duties {
    let units = state.sea.units().collect();
    let (field, sea) = state.field_and_sea();
    let mut skirmish = Skirmish::new(field.clone(), units);
    let intents = skirmish.intents(sea);
    skirmish.play(&intents);
    let Skirmish { units, fates, clashes, .. } = &skirmish;
    let moved = |index: usize| Unit { at: fates[index].at, ..units[index] };
    let hit = |index: usize| Unit { hp: fates[index].hp, ..moved(index) };

    for (index, fate) in fates.iter().enumerate().filter(|(_, fate)| fate.steps > 0) {
        let mut path = field.path(units[index], intents[index].aim);
        path.truncate(usize::from(fate.steps) + 1);
        if let Some(element) = sea.get_mut(units[index].id) {
            element.at = fate.at;
        }
        events.push(Event::Moved { unit: moved(index), path });
    }
    // Each pair is reported once, where it first clashed.
    let firsts: BTreeMap<_, _> =
        clashes.iter().copied().rev().filter(|([a, b], _)| a < b).collect();
    events
        .extend(firsts.into_iter().map(|(pair, at)| Event::Clashed { at, units: pair.map(moved) }));
    for by in 0..units.len() {
        let Some((target, damage)) = skirmish.shot(by) else { continue };
        sea.hurt(units[target].id, damage);
        events.push(Event::Shot { by: Some(hit(by)), target: Some(hit(target)), damage });
    }
    units.iter().zip(fates).map(|(unit, fate)| (unit.id, fate.duty)).collect()
}

pub(super) fn storm(state: &mut State, events: &mut Vec<Event>) {
    let State { rules, board, round, sea, .. } = state;
    for unit in Vec::from_iter(sea.units()) {
        let damage = rules.storm_damage_to(sea, *board, *round, unit);
        if damage > 0 {
            sea.hurt(unit.id, damage);
            events.extend(sea.unit(unit.id).map(|unit| Event::Storm { unit, damage }));
        }
    }
}
