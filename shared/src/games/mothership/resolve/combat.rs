//! Damage: the volley and the storm.

use super::movement::Moves;
use super::standing::Duties;
use crate::games::mothership::{Action, Event, State, Unit, aim};

pub(super) fn attack(state: &mut State, moves: &Moves, duties: &Duties, events: &mut Vec<Event>) {
    let units: Vec<_> = state.sea.units().collect();
    let take_aim = |attacker: &Unit| {
        let class = &state.rules.units[attacker.kind];
        let &Action::Attack { target: named } = duties.get(&attacker.id)? else { return None };
        let in_range = |tile| attacker.at.distance(tile) <= class.range.into();
        let ties = state.tile_order(attacker.owner);
        let target = (units.iter().filter(|enemy| enemy.owner != attacker.owner))
            .filter(|&&enemy| {
                in_range(enemy.at)
                    || in_range(moves.origin(enemy))
                    || moves.clashed(attacker.id, enemy.id)
            })
            .min_by_key(|&&enemy| aim::priority(class, named, enemy, ties))?;
        Some((attacker.id, target.id, class.damage[target.kind]))
    };
    let volley: Vec<_> = units.iter().filter_map(take_aim).collect();

    for &(_, target, damage) in &volley {
        state.sea.hurt(target, damage);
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
        state.sea.hurt(flagship.id, damage);
        events.extend(state.sea.unit(flagship.id).map(|unit| Event::Storm { unit, damage }));
    }
}
