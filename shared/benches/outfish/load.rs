//! What a round costs when both fleets are full.

use std::time::Duration;

use ironwake_shared::game::{Game, Level, Replica};
use ironwake_shared::games::outfish::{OutFish, Rules, Side, State};
use ironwake_shared::{Dice, Payload};

use crate::common::bounds::{Checks, Estimate};
use crate::common::timing::{TRIES, fastest, summary};

const LONGEST_ROUND: Duration = Duration::from_millis(1);

/// Times the rounds of `hard` against itself that begin with both fleets full, standing orders and
/// their routes included, and compares the west's deltas with the views that they stand for.
pub(crate) fn check(checks: &mut Checks, matches: u32, first_seed: u32) {
    let (mut resolving, mut thinking) = (Vec::new(), Vec::new());
    let (mut deltas, mut snapshots) = (0, 0);
    // Ample metal keeps both fleets full through the fighting.
    let mut rules = Rules::default();
    rules.starting_goods.metal = 2000;
    for mut dice in (u64::from(first_seed)..).take(matches as usize).map(Dice::new) {
        let mut state = State::new(rules.clone());
        let mut players = [(); 2].map(|()| OutFish::computer(Level::Hard, Dice::new(dice.seed())));
        while OutFish::verdicts(&state).is_none() {
            let views = Side::BOTH.map(|side| OutFish::view(&state, side.seat().into()));
            let orders = [0, 1].map(|seat| Some(players[seat].orders(&views[seat])));
            let before = state.clone();
            OutFish::resolve(&mut state, &orders);
            if Side::BOTH.iter().any(|&it| views[0].boats(it).count() < rules.fleet_cap.into()) {
                continue;
            }
            resolving.push(fastest(vec![before; TRIES], |state| OutFish::resolve(state, &orders)));
            for (player, view) in players.iter_mut().zip(&views) {
                thinking.push(fastest(0..TRIES, |_| player.orders(view)));
            }
            let after = OutFish::view(&state, Side::West.seat().into());
            deltas += Payload::encode(&views[0].delta(&after)).0.len();
            snapshots += Payload::encode(&after).0.len();
        }
    }
    println!("full fleets: {} rounds", resolving.len());
    checks.check_percentile(99, LONGEST_ROUND, &resolving, 1);
    let share = Estimate::exact(100.0 * deltas as f64 / snapshots as f64);
    checks.check("a delta as % of a snapshot", share, 0.0..=25.0);
    let rounds = resolving.len().max(1);
    println!("  resolving: {}", summary(resolving));
    println!("  hard's orders: {}", summary(thinking));
    println!("  delta: {} bytes, snapshot: {}", deltas / rounds, snapshots / rounds);
}
