//! What a round costs when both fleets are full.

use std::time::{Duration, Instant};

use ironwake_shared::game::{Computer, Game, Level, Replica};
use ironwake_shared::games::outfish::{ComputerPlayer, OutFish, Params, Rules, Side, State};
use ironwake_shared::{Dice, Payload};

/// Each timing is the least of this many, since a thread may only have been waiting for a core.
const TRIES: usize = 3;

/// The rounds of `hard` against itself that began with both fleets full.
#[derive(Default)]
pub(crate) struct Load {
    /// How long each took to resolve, standing orders and their routes included.
    pub(crate) resolving: Vec<Duration>,
    /// How long each side took over its orders.
    pub(crate) thinking: Vec<Duration>,
    /// The bytes of all the west's deltas.
    pub(crate) deltas: usize,
    /// The bytes of the views that they stood for.
    pub(crate) snapshots: usize,
}

impl Load {
    pub(crate) fn measure(matches: u32, first_seed: u32) -> Self {
        let mut load = Self::default();
        for number in 0..matches {
            load.watch(Dice::new(u64::from(first_seed) + u64::from(number)));
        }
        load.resolving.sort_unstable();
        load.thinking.sort_unstable();
        load
    }

    fn watch(&mut self, mut dice: Dice) {
        // Ample metal keeps both fleets full through the fighting.
        let mut rules = Rules::default();
        rules.starting_goods.metal = 2000;
        let cap = usize::from(rules.fleet_cap);
        let mut state = State::new(rules);
        let mut players = Side::BOTH
            .map(|_| ComputerPlayer::new(Params::of(Level::Hard), Dice::new(dice.seed())));
        while OutFish::verdicts(&state).is_none() {
            let views = Side::BOTH.map(|side| OutFish::view(&state, side.seat().into()));
            let orders = [0, 1].map(|seat| Some(players[seat].orders(&views[seat])));
            let before = state.clone();
            OutFish::resolve(&mut state, &orders);
            if Side::BOTH.iter().any(|&side| views[0].boats(side).count() < cap) {
                continue;
            }
            let resolve = |state: &mut State| OutFish::resolve(state, &orders);
            self.resolving.push(least(|| before.clone(), resolve));
            for (player, view) in players.iter_mut().zip(&views) {
                self.thinking.push(least(|| (), |()| player.orders(view)));
            }
            let after = OutFish::view(&state, Side::West.seat().into());
            self.deltas += Payload::encode(&views[0].delta(&after)).0.len();
            self.snapshots += Payload::encode(&after).0.len();
        }
    }
}

/// The mean and the 99th percentile of sorted timings, if there are any.
pub(crate) fn summary(times: &[Duration]) -> Option<(Duration, Duration)> {
    let mean = times.iter().sum::<Duration>().checked_div(times.len().try_into().ok()?)?;
    Some((mean, *times.get(times.len() * 99 / 100)?))
}

fn least<T, R>(prepare: impl Fn() -> T, mut work: impl FnMut(&mut T) -> R) -> Duration {
    let time = |_| {
        let mut input = prepare();
        let began = Instant::now();
        std::hint::black_box(work(&mut input));
        began.elapsed()
    };
    (0..TRIES).map(time).min().unwrap_or_default()
}
