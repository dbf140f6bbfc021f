//! Checks on untrusted input: stored starting states, and orders.

use super::{Fleet, Orders, Phase, SEATS, State, View, opponent};
use crate::game::Illegal;
use crate::{Seat, Tile};

pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    seats == SEATS.len()
        && SEATS.contains(&state.lead)
        && state.clock_secs != Some(0)
        && !state.is_extra_turn
        && state.shots.is_empty()
        && state.sides.iter().all(|side| side.fleet.is_none() && !side.beaten)
}

pub(super) fn check_orders(view: &View, orders: &Orders) -> Result<(), Illegal> {
    let reason = match (view.seat, view.phase, orders) {
        (None, ..) => "Only the players can give orders.",
        (_, Phase::Over, _) => "The match is over.",
        (_, Phase::Placing, Orders::Fire(_)) => "Place your fleet before you fire.",
        (_, Phase::Firing, Orders::Place(_)) => "Your fleet is already placed.",
        (_, Phase::Placing, Orders::Place(ships)) => {
            return Fleet::checked(ships, view.rules).map(drop);
        }
        (Some(seat), Phase::Firing, Orders::Fire(targets)) => {
            return check_targets(view, seat, targets);
        }
    };
    Err(Illegal(reason.to_owned()))
}

fn check_targets(view: &View, seat: Seat, targets: &[Tile]) -> Result<(), Illegal> {
    let (due, given) = (view.shots_due(), targets.len());
    if given != due {
        let shots = if due == 1 { "shot" } else { "shots" };
        return Err(Illegal(format!("You have {due} {shots} this round, not {given}.")));
    }
    let waters = view.waters(opponent(seat));
    for (index, target) in targets.iter().enumerate() {
        waters.check_target(*target)?;
        if targets[..index].contains(target) {
            return Err(Illegal(format!("{target} is in your salvo twice.")));
        }
    }
    Ok(())
}
