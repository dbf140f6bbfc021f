//! Sinking, elimination and the end of the match.

use crate::Seat;
use crate::games::mothership::{Event, Finish, State, Unit};

/// A player whose Mothership has just sunk, with what breaks a tie between such players.
struct Fallen {
    seat: Seat,
    hp: i16,
    islands: usize,
}

pub(super) fn sink(state: &mut State, events: &mut Vec<Event>) {
    let sea = &state.sea;
    let wrecks: Vec<_> = sea.destroyed().filter_map(Unit::of).collect();
    let fallen: Vec<_> = (sea.flagships().filter(|flagship| wrecks.contains(flagship)))
        .map(|Unit { owner, hp, .. }| Fallen { seat: owner, hp, islands: sea.islands(owner) })
        .collect();

    events.extend(wrecks.iter().map(|&unit| Event::Sunk { unit }));
    for &Fallen { seat, .. } in &fallen {
        eliminate(state, seat, events);
    }
    state.sea.retain(|e| e.active && wrecks.iter().all(|wreck| wreck.id != e.id()));
    settle(state, || break_tie(fallen));
}

pub(super) fn resign(state: &mut State, seats: &[Seat], events: &mut Vec<Event>) {
    let leaving: Vec<_> = state.afloat().into_iter().filter(|s| seats.contains(s)).collect();
    for &seat in &leaving {
        eliminate(state, seat, events);
    }
    settle(state, || Finish::Draw(leaving));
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

fn settle(state: &mut State, if_nobody_is_left: impl FnOnce() -> Finish) {
    state.finish = match state.afloat()[..] {
        [] => Some(if_nobody_is_left()),
        [winner] => Some(Finish::LastAfloat(winner)),
        _ => None,
    };
}

fn break_tie(mut fallen: Vec<Fallen>) -> Finish {
    let most_hp = fallen.iter().map(|player| player.hp).max();
    fallen.retain(|player| Some(player.hp) == most_hp);
    if let [winner] = &fallen[..] {
        return Finish::MostHp(winner.seat);
    }
    let most_islands = fallen.iter().map(|player| player.islands).max();
    fallen.retain(|player| Some(player.islands) == most_islands);
    match &fallen[..] {
        [winner] => Finish::MostIslands(winner.seat),
        tied => Finish::Draw(tied.iter().map(|player| player.seat).collect()),
    }
}
