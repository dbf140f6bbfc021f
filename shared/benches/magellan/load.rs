//! What a tick costs when the game is full and everyone fires.

use std::ops::Range;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::magellan::{MOST_AGENTS, Magellan, Orders, Point, WORLD, Weapon};
use ironwake_shared::{Dice, Seat};

/// Each tick is resolved this many times, since a thread may only have been waiting for a core.
const TRIES: usize = 3;

/// Games in which `hard` steers 16 agents, and each living one fires in every tick. They fire at
/// random, since shots that miss stay longest in flight.
#[derive(Default)]
pub(crate) struct Load {
    /// How long each tick took to resolve, at the best of its tries.
    pub(crate) resolving: Vec<Duration>,
    /// How long every try took, waits for a core included.
    pub(crate) tries: Vec<Duration>,
    /// How long each living agent took over its orders.
    pub(crate) thinking: Vec<Duration>,
    /// The shots in flight, summed over the ticks.
    pub(crate) shots: usize,
}

impl Load {
    pub(crate) fn measure(seeds: Range<u64>) -> Self {
        let mut load = Self::default();
        seeds.for_each(|seed| load.watch(Dice::new(seed)));
        load
    }

    fn watch(&mut self, mut dice: Dice) {
        let mut state = crate::start(MOST_AGENTS, &mut dice);
        let mut players =
            [(); MOST_AGENTS].map(|()| Magellan::computer(Level::Hard, Dice::new(dice.seed())));
        while Magellan::verdicts(&state).is_none() {
            let (mut orders, mut shots) = (Vec::new(), 0);
            for (seat, player) in Seat::all(MOST_AGENTS).zip(&mut players) {
                let view = Magellan::view(&state, seat.into());
                orders.push(view.own.zip(view.field.as_ref()).map(|(own, field)| {
                    shots = field.shots.len();
                    let dest = timed(&mut self.thinking, || player.orders(&view)).dest;
                    let switch = (own.weapon != Weapon::Cannon).then_some(Weapon::Cannon);
                    let shoot = Some(Point::new(dice.fraction() * WORLD, dice.fraction() * WORLD));
                    Orders { dest, switch, shoot, ..Orders::default() }
                }));
            }
            self.shots += shots;
            for mut copy in vec![state.clone(); TRIES] {
                timed(&mut self.tries, || Magellan::resolve(&mut copy, &orders));
                state = copy;
            }
            self.resolving.extend(self.tries.iter().rev().take(TRIES).min());
        }
    }
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    times.push(began.elapsed());
    result
}
