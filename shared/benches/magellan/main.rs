//! How strong Magellan's computers are, and what a tick costs.
//!
//! `cargo bench -p ironwake-shared --bench magellan -- [GAMES] [FIRST_SEED]` fails if a target is
//! missed. The targets are meant for 200 games; on fewer, chance alone can miss one.

mod load;
mod series;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level::{Easy, Hard, Normal};
use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::magellan::{Magellan, State};
use ironwake_shared::{Dice, Seat};

use self::load::Load;
use self::series::Tally;

const LONGEST_TICK: Duration = Duration::from_millis(1);
/// Each pair, and the percentage of games in which the first must outscore the second.
const CARD: [(Level, Level, u32); 3] = [(Hard, Easy, 90), (Hard, Normal, 60), (Normal, Easy, 60)];

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers: Result<Vec<u32>, _> = arguments.map(|number| number.parse()).collect();
    let (games, first_seed) = match numbers.as_deref() {
        Ok([]) => (200, 0),
        Ok(&[games @ 1..=u32::MAX]) => (games, 0),
        Ok(&[games @ 1..=u32::MAX, first_seed]) => (games, u64::from(first_seed)),
        _ => {
            eprintln!("Give a number of games and, if you like, the seed of the first.");
            return ExitCode::FAILURE;
        }
    };
    let seeds = |count: u32| first_seed..first_seed + u64::from(count);

    println!("{:22}   won drawn  lost   share  mean scores  treasures", "");
    let mut missed = 0;
    for (player, rival, target) in CARD {
        let Tally { won, drawn, lost, points, treasures } =
            Tally::of([player, rival], seeds(games));
        let share = 100.0 * f64::from(won) / f64::from(games);
        let [ours, theirs] = points.map(|points| points / u64::from(games));
        let met = share >= f64::from(target);
        missed += usize::from(!met);
        println!(
            "{:22} {won:5} {drawn:5} {lost:5} {share:6.1}% {ours:6} {theirs:5} {:5} {:4}{}",
            format!("{player} against {rival}"),
            treasures[0],
            treasures[1],
            if met { "" } else { "  MISSED" },
        );
    }

    let Load { resolving, tries, thinking, shots } = Load::measure(seeds(games.div_ceil(20)));
    let ticks = resolving.len();
    println!("Over {ticks} ticks with 16 agents firing, and {} shots in flight:", shots / ticks);
    missed += usize::from(report("resolving, best of three", resolving) >= LONGEST_TICK);
    report("resolving, every try", tries);
    report("hard's orders", thinking);
    println!("Targets missed: {missed}");
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a row of timings, and returns their 99th percentile.
fn report(work: &str, mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>().div_f64(times.len() as f64);
    let high = times[times.len() * 99 / 100];
    println!("  {work}: mean {mean:.0?}, 99th percentile {high:.0?}");
    high
}

/// A full-length game.
fn start(players: usize, dice: &mut Dice) -> State {
    let mut settings = Settings::new(&Magellan::INFO);
    settings.set(&Magellan::INFO, "players", &players.to_string()).expect("a legal number");
    Magellan::start(&settings, Opening { dice: Dice::new(dice.seed()), first: Seat(0) })
}
