//! What a tick costs when the game is full and everyone fires.

use std::time::Duration;

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::magellan::{MOST_AGENTS, Magellan, Orders, Point, WORLD, Weapon};
use ironwake_shared::{Dice, Seat};

use crate::common::bounds::Checks;
use crate::common::series::{ask_all, start};
use crate::common::timing::{TRIES, summary, timed};

const LONGEST_TICK: Duration = Duration::from_millis(1);

/// Times games in which `hard` steers 16 agents, and each living one fires in every tick. They
/// fire at random, since shots that miss stay longest in flight.
pub(crate) fn check(checks: &mut Checks, games: u32, first_seed: u32) {
    let (mut tries, mut thinking, mut shots) = (Vec::new(), Vec::new(), 0);
    for mut dice in (u64::from(first_seed)..).take(games as usize).map(Dice::new) {
        let mut state = start::<Magellan>(&[("players", "16")], Seat(0), &mut dice);
        let mut players =
            [(); MOST_AGENTS].map(|()| Magellan::computer(Level::Hard, Dice::new(dice.seed())));
        while Magellan::verdicts(&state).is_none() {
            let mut in_flight = 0;
            let orders = ask_all::<Magellan>(&state, MOST_AGENTS, |seat, view| {
                in_flight = view.field.as_ref().map_or(0, |field| field.shots.len());
                let dest = timed(&mut thinking, || players[seat].orders(view)).dest;
                let is_armed = view.own.is_some_and(|own| own.weapon == Weapon::Cannon);
                let switch = (!is_armed).then_some(Weapon::Cannon);
                let shoot = Some(Point::new(dice.fraction() * WORLD, dice.fraction() * WORLD));
                Orders { dest, switch, shoot, ..Orders::default() }
            });
            shots += in_flight;
            for mut copy in vec![state.clone(); TRIES] {
                timed(&mut tries, || Magellan::resolve(&mut copy, &orders));
                state = copy;
            }
        }
    }
    let best: Vec<_> = tries.chunks(TRIES).filter_map(|it| it.iter().min()).copied().collect();
    let ticks = best.len();
    println!("full game: {ticks} ticks with 16 agents firing, {} shots in flight", shots / ticks);
    checks.check_percentile(99, LONGEST_TICK, &best, 1);
    println!("  resolving, best of three: {}", summary(best));
    println!("  resolving, every try: {}", summary(tries));
    println!("  hard's orders: {}", summary(thinking));
}
