//! How strong and how quick Mothership's computer players are.
//!
//! `cargo bench -p ironwake-shared --bench mothership -- [MAPS] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed.

#[path = "../common/mod.rs"]
mod common;
mod scripts;
mod series;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level::{self, Easy, Hard, Normal};
use ironwake_shared::games::mothership::Kind;

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::Results;
use self::scripts::Player::{self, Computer, Newcomer, Only, Rush, Turtle};
use self::series::Series;

const LONGEST_ROUND_MS: f64 = 50.0;

fn main() -> ExitCode {
    let args = Args::read(1000, 0);
    let (maps, first_seed) = (args.size, args.first_seed);
    let duel = |player, rival| Series { player, rival, seats: 2, fog: false, maps, first_seed };
    let fewer = |series, by| Series { maps: maps.div_ceil(by), ..series };
    let ladder = [duel(Computer(Normal), Computer(Easy)), duel(Computer(Hard), Computer(Normal))];
    let fleets = [Kind::Jet, Kind::Destroyer, Kind::Submarine];
    let scripts = [Rush, Turtle].into_iter().chain(fleets.map(|kind| Only(kind, Normal)));
    let hard_against = |rival: Player| duel(Computer(Hard), rival);
    let mirror = |level: Level| duel(Computer(level), Computer(level));
    let free_for_all = |seats| fewer(Series { seats, ..hard_against(Computer(Normal)) }, 20);

    let mut rows = Vec::new();
    rows.extend(ladder.map(|series| (series, Some(75.0..=100.0))));
    rows.extend(scripts.clone().map(|rival| (hard_against(rival), Some(90.0..=100.0))));
    // It takes 3,000 maps to tell a split of 47 to 53 from chance.
    let seat_split = |level| Series { maps: maps.saturating_mul(3), ..mirror(level) };
    rows.extend(Level::ALL.map(|level| (seat_split(level), Some(50.0..=50.0))));
    rows.push((duel(Newcomer, Computer(Easy)), Some(50.0..=100.0)));
    rows.push((fewer(duel(Newcomer, Computer(Normal)), 5), None));
    rows.extend(scripts.map(|script| (fewer(duel(script, Computer(Easy)), 10), None)));
    rows.extend(fleets.map(|kind| (fewer(hard_against(Only(kind, Hard)), 20), None)));
    rows.extend(ladder.map(|series| (fewer(Series { fog: true, ..series }, 10), None)));
    rows.extend((3..=6).map(|seats| (free_for_all(seats), None)));
    rows.push((fewer(Series { seats: 6, ..mirror(Hard) }, 100), None));

    println!("{:44} {}", "", Results::HEADING);
    let mut checks = Checks::default();
    for (series, bound) in rows.into_iter().filter(|row| args.wants(&row.0.to_string())) {
        let (results, slowest) = series.play();
        println!("{:44} {results}", series.to_string());
        if let Some(bound) = bound {
            checks.check("score, %", results.score, bound);
        }
        check_slowest(&mut checks, slowest);
    }
    println!("hard, amid six full fleets");
    check_slowest(&mut checks, series::slowest_in_a_melee());
    checks.finish()
}

/// A slow decision has already been timed again, so a wait for a core is not in the figure.
fn check_slowest(checks: &mut Checks, slowest: Duration) {
    let millis = Estimate::exact(slowest.as_secs_f64() * 1e3);
    checks.check("slowest orders, ms", millis, 0.0..=LONGEST_ROUND_MS);
}
