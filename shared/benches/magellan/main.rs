//! How strong Magellan's computers are, and what a tick costs.
//!
//! `cargo bench -p ironwake-shared --bench magellan -- [GAMES] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed.

#[path = "../common/mod.rs"]
mod common;
mod load;
mod series;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level::{Easy, Hard, Normal};
use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::magellan::{Magellan, State};
use ironwake_shared::{Dice, Seat};

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::load::Load;
use self::series::Tally;

const LONGEST_TICK: Duration = Duration::from_millis(1);
/// Each pair, and the percentage of games in which the first must outscore the second.
const PAIRS: [(Level, Level, f64); 3] =
    [(Hard, Easy, 90.0), (Hard, Normal, 60.0), (Normal, Easy, 60.0)];

fn main() -> ExitCode {
    let args = Args::read(200, 0);
    let (games, first_seed) = (args.size, u64::from(args.first_seed));
    let seeds = |count: u32| first_seed..first_seed + u64::from(count);

    println!("{:22}   won drawn  lost  mean scores  treasures", "");
    let mut checks = Checks::default();
    for (player, rival, least) in PAIRS {
        let name = format!("{player} against {rival}");
        if args.wants(&name) {
            let Tally { won, drawn, lost, points, treasures: [found, conceded] } =
                Tally::of([player, rival], seeds(games));
            let [ours, theirs] = points.map(|points| points / u64::from(games));
            println!(
                "{name:22} {won:5} {drawn:5} {lost:5} {ours:6} {theirs:5} {found:5} {conceded:4}"
            );
            checks.check("won, %", Estimate::percentage(won.into(), games.into()), least..=100.0);
        }
    }
    if args.wants("full game") {
        let Load { resolving, tries, thinking, shots } = Load::measure(seeds(games.div_ceil(20)));
        let ticks = resolving.len();
        println!(
            "full game: {ticks} ticks with 16 agents firing, {} shots in flight",
            shots / ticks
        );
        checks.check_percentile(99, LONGEST_TICK, &resolving, 1);
        report("resolving, best of three", resolving);
        report("resolving, every try", tries);
        report("hard's orders", thinking);
    }
    checks.finish()
}

fn report(work: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>().div_f64(times.len() as f64);
    println!("  {work}: mean {mean:.0?}, 99th percentile {:.0?}", times[times.len() * 99 / 100]);
}

/// A full-length game.
fn start(players: usize, dice: &mut Dice) -> State {
    let mut settings = Settings::new(&Magellan::INFO);
    settings.set(&Magellan::INFO, "players", &players.to_string()).expect("a legal number");
    Magellan::start(&settings, Opening { dice: Dice::new(dice.seed()), first: Seat(0) })
}
