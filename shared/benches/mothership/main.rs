//! How strong and how quick Mothership's computer players are.
//!
//! `cargo bench -p ironwake-shared --bench mothership -- [MAPS] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a target is missed. The targets are meant for
//! 1,000 maps; on fewer, chance alone can miss one.

#[path = "../common/mod.rs"]
mod common;
mod series;
mod sparring;

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level::{self, Easy, Hard, Normal};
use ironwake_shared::games::mothership::Kind;

use self::common::Results;
use self::series::{Series, Tally};
use self::sparring::Player::{self, Computer, Newcomer, Only, Rush, Turtle};

const LONGEST_ROUND: Duration = Duration::from_millis(50);

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (numbers, filters): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| argument.starts_with(|c: char| c.is_ascii_digit()));
    let numbers: Result<Vec<u32>, _> = numbers.iter().map(|number| number.parse()).collect();
    let (maps, first_seed) = match numbers.as_deref() {
        Ok([]) => (1000, 0),
        Ok(&[maps @ 1..=u32::MAX]) => (maps, 0),
        Ok(&[maps @ 1..=u32::MAX, first_seed]) => (maps, first_seed),
        _ => {
            eprintln!("Give a number of maps and, if you like, the seed of the first.");
            return ExitCode::FAILURE;
        }
    };

    let duel = |player, rival| Series { player, rival, seats: 2, fog: false, maps, first_seed };
    let fewer = |series, by| Series { maps: maps.div_ceil(by), ..series };
    let ladder = [duel(Computer(Normal), Computer(Easy)), duel(Computer(Hard), Computer(Normal))];
    let fleets = [Kind::Jet, Kind::Destroyer, Kind::Submarine];
    let partners = [Rush, Turtle].into_iter().chain(fleets.map(|kind| Only(kind, Normal)));
    let hard_against = |rival: Player| duel(Computer(Hard), rival);
    let mirror = |level: Level| duel(Computer(level), Computer(level));
    let table = |seats| fewer(Series { seats, ..hard_against(Computer(Normal)) }, 20);

    let mut card = Vec::new();
    card.extend(ladder.map(|series| (series, Some(75.0..=100.0))));
    card.extend(partners.clone().map(|rival| (hard_against(rival), Some(90.0..=100.0))));
    card.extend(Level::ALL.map(|level| (mirror(level), Some(47.0..=53.0))));
    card.push((duel(Newcomer, Computer(Easy)), Some(50.0..=100.0)));
    card.push((fewer(duel(Newcomer, Computer(Normal)), 5), None));
    card.extend(partners.map(|partner| (fewer(duel(partner, Computer(Easy)), 10), None)));
    card.extend(fleets.map(|kind| (fewer(hard_against(Only(kind, Hard)), 20), None)));
    card.extend(ladder.map(|series| (fewer(Series { fog: true, ..series }, 10), None)));
    card.extend((3..=6).map(|seats| (table(seats), None)));
    card.push((fewer(Series { seats: 6, ..mirror(Hard) }, 100), None));
    card.retain(|(series, _)| filters.iter().all(|words| series.to_string().contains(words)));

    println!("{:44} {:>5} {:>5} {:>5} {:>7} {:>8}", "", "won", "drawn", "lost", "score", "slowest");
    let mut missed = card.into_iter().filter(|(series, target)| !report(series, target)).count();
    let melee = series::slowest_in_a_melee();
    println!("hard, amid six full fleets: {melee:.2?} at the slowest");
    missed += usize::from(melee > LONGEST_ROUND);
    println!("Targets missed: {missed}");
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Plays a series and prints its row. Returns whether it met its targets.
fn report(series: &Series, target: &Option<RangeInclusive<f64>>) -> bool {
    let Tally { results, slowest } = series.play();
    let Results { won, drawn, lost } = results;
    let score = results.score(series.is_mirror());
    let met = slowest <= LONGEST_ROUND && target.as_ref().is_none_or(|t| t.contains(&score));
    let (name, remark) = (series.to_string(), if met { "" } else { "  MISSED" });
    println!("{name:44} {won:5} {drawn:5} {lost:5} {score:6.1}% {slowest:8.1?}{remark}");
    met
}
