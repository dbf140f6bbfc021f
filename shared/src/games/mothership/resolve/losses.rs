//! Sinking, elimination and the end of the match.

use crate::Seat;
use crate::games::mothership::{Event, Finish, Sea, State, Unit};

pub(super) fn sink(state: &mut State, events: &mut Vec<Event>) {
    let sea = &state.sea;
    let wrecks: Vec<_> = sea.destroyed().filter_map(Unit::of).collect();
    let fallen: Vec<_> = sea.flagships().filter(|flagship| wrecks.contains(flagship)).collect();
    let tie_break = break_tie(sea, fallen.clone());

    events.extend(wrecks.iter().map(|&unit| Event::Sunk { unit }));
    fallen.iter().for_each(|flagship| eliminate(state, flagship.owner, events));
    state.sea.retain(|e| e.active && wrecks.iter().all(|wreck| wreck.id != e.id()));
    settle(state, tie_break);
}

pub(super) fn resign(state: &mut State, seats: &[Seat], events: &mut Vec<Event>) {
    let leaving: Vec<_> = state.afloat().into_iter().filter(|s| seats.contains(s)).collect();
    leaving.iter().for_each(|&seat| eliminate(state, seat, events));
    settle(state, Finish::Draw(leaving));
}

/// The player's units stay in the sea, inactive, for the caller to remove when it may.
fn eliminate(state: &mut State, seat: Seat, events: &mut Vec<Event>) {
    if let Some(side) = state.sides.get_mut(seat.index()) {
        side.player.afloat = false;
        side.player.credits = 0;
        side.queue.clear();
    }
    for element in state.sea.active_mut().filter(|element| element.owner == Some(seat)) {
        if element.components.site.is_some() {
            element.owner = None;
        } else {
            element.active = false;
        }
    }
    events.push(Event::Eliminated { seat });
}

fn settle(state: &mut State, if_nobody_is_left: Finish) {
    state.finish = match state.afloat()[..] {
        [] => Some(if_nobody_is_left),
        [winner] => Some(Finish::LastAfloat(winner)),
        _ => None,
    };
}

/// Ranks the Motherships that have just sunk, while their owners still have their Islands.
fn break_tie(sea: &Sea, mut fallen: Vec<Unit>) -> Finish {
    let most_hp = fallen.iter().map(|ship| ship.hp).max();
    fallen.retain(|ship| Some(ship.hp) == most_hp);
    if let [winner] = &fallen[..] {
        return Finish::MostHp(winner.owner);
    }
    let most_islands = fallen.iter().map(|ship| sea.islands(ship.owner)).max();
    fallen.retain(|ship| Some(sea.islands(ship.owner)) == most_islands);
    match &fallen[..] {
        [winner] => Finish::MostIslands(winner.owner),
        tied => Finish::Draw(tied.iter().map(|ship| ship.owner).collect()),
    }
}
