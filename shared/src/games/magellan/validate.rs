//! Checks on untrusted input: stored starting states, and orders.

use super::{Agent, Field, Id, MOST_AGENTS, Orders, Rules, SAVED_BYTES, Saved, State};
use crate::Seat;
use crate::game::Illegal;

pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    let Field { agents, shots, coins } = &state.field;
    let is_new = |agent: &Agent| *agent == Agent::new(agent.position, &state.rules);
    are_valid(&state.rules)
        && state.maze.is_valid()
        && state.tick == 0
        && seats <= MOST_AGENTS
        && state.is_open == (seats == 0)
        && agents.len() == seats
        && agents.iter().all(|agent| is_new(agent) && agent.position.is_inside())
        && state.stores == vec![Saved::default(); seats]
        && state.arrivals.iter().copied().eq(Seat::all(seats))
        && shots.is_empty()
        && coins.iter().map(|coin| coin.id).eq((0..state.rules.coins.into()).map(Id))
        && coins.iter().all(|coin| coin.position.is_inside())
        && state.next_id == Id(state.rules.coins.into())
}

/// Whether every number is in a range that keeps a match short, small and free of overflow.
fn are_valid(rules: &Rules) -> bool {
    let sizes = [rules.agent_size, rules.shot_size, rules.coin_size, rules.treasure_size];
    let worths = [rules.health, rules.shot_damage, rules.blade_damage, rules.coin_value];
    sizes.iter().chain(&[rules.blade_length, rules.blade_width]).all(|it| (0.1..=8.0).contains(it))
            // A longer stride could jump a wall.
            && (0.001..rules.agent_size / 2.0).contains(&rules.agent_speed)
            && (0.001..=1.0).contains(&rules.shot_speed)
            && worths.iter().all(|it| (1..=1000).contains(it))
            && [rules.respawn_steps, rules.shot_steps].iter().all(|it| (1..=500).contains(it))
            && (1..rules.ticks).contains(&rules.discovery_ticks)
            && rules.ticks <= 2000
            && rules.coins <= 100
            && (1..=8).contains(&rules.treasure_moves)
}

/// Accepts any orders of a bounded size: what an agent cannot do, it ignores.
pub(super) fn check_orders(orders: &Orders) -> Result<(), Illegal> {
    match orders.save.len() {
        ..=SAVED_BYTES => Ok(()),
        bytes => Err(Illegal(format!("That is {bytes} bytes, and the store holds {SAVED_BYTES}."))),
    }
}
