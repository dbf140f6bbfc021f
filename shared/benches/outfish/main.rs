//! How well Out Fish The Sea is balanced, how strong its computers are, and what a round costs.
//!
//! `cargo bench -p ironwake-shared --bench outfish -- [MATCHES] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a target is missed. The targets are meant for
//! 200 matches; on fewer, chance alone can miss one.

#[path = "../common/mod.rs"]
mod common;
mod load;
mod series;

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level;
use ironwake_shared::games::outfish::Kind::{self, Attack, Cargo, Constructor, Excavator, Fisher};
use ironwake_shared::games::outfish::Params;

use self::common::Results;
use self::load::{Load, summary};
use self::series::{Series, Tally};

const LONGEST_ROUND: Duration = Duration::from_millis(1);
/// Two standard deviations of 200 fair tosses.
const EVEN: RangeInclusive<f64> = 43.0..=57.0;

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (numbers, filters): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| argument.starts_with(|c: char| c.is_ascii_digit()));
    let numbers: Result<Vec<u32>, _> = numbers.iter().map(|number| number.parse()).collect();
    let (matches, first_seed) = match numbers.as_deref() {
        Ok([]) => (200, 0),
        Ok(&[matches @ 1..=u32::MAX]) => (matches, 0),
        Ok(&[matches @ 1..=u32::MAX, first_seed]) => (matches, first_seed),
        _ => {
            eprintln!("Give a number of matches and, if you like, the seed of the first.");
            return ExitCode::FAILURE;
        }
    };
    let is_wanted = |name: &str| filters.iter().all(|words| name.contains(words));

    let [easy, normal, hard] = Level::ALL.map(Params::of);
    let (clear, ahead) = (75.0..=100.0, 60.0..=100.0);
    let card = [
        ("normal against easy", &normal, easy.clone(), &clear),
        ("hard against normal", &hard, normal.clone(), &clear),
        ("hard against no walls, skipped", &hard, without(Constructor, None), &ahead),
        ("hard against no walls, a fish boat", &hard, without(Constructor, Some(Fisher)), &ahead),
        (
            "hard against no walls, an attack boat",
            &hard,
            without(Constructor, Some(Attack)),
            &ahead,
        ),
        ("hard against no cargo, skipped", &hard, without(Cargo, None), &ahead),
        ("hard against no cargo, a fish boat", &hard, without(Cargo, Some(Fisher)), &ahead),
        ("hard against no cargo, an attack boat", &hard, without(Cargo, Some(Attack)), &ahead),
        ("hard against a small-boat navy", &hard, navy(), &ahead),
        ("normal against a rush", &normal, rush(), &clear),
        ("hard against a rush", &hard, rush(), &clear),
        ("a newcomer against easy", &newcomer(), easy.clone(), &ahead),
        ("west against east, normal", &normal, normal.clone(), &EVEN),
        ("west against east, hard", &hard, hard.clone(), &EVEN),
    ];

    println!(
        "{:38} {:>5} {:>5} {:>5} {:>7} {:>9}",
        "", "won", "drawn", "lost", "score", "all five"
    );
    let mut missed = 0;
    for (name, player, rival, target) in card.into_iter().filter(|row| is_wanted(row.0)) {
        let series = Series { player: player.clone(), rival, matches, first_seed };
        missed += usize::from(!report(name, &series, target));
    }
    if is_wanted("full fleets") {
        missed += usize::from(!report_load(&Load::measure(matches.div_ceil(10), first_seed)));
    }
    println!("Targets missed: {missed}");
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// `hard` without `kind`. It launches another boat `instead`, or else gets the rest sooner.
fn without(kind: Kind, instead: Option<Kind>) -> Params {
    let mut params = Params::of(Level::Hard);
    let swap = |&boat: &Kind| if boat == kind { instead } else { Some(boat) };
    let size = params.fleet.len();
    params.fleet = params.fleet.iter().filter_map(swap).collect();
    params.fleet.resize(size, Attack);
    if kind == Constructor {
        // Only walls make it safe to fall behind in attack boats.
        params.tolerance = 0;
    }
    params
}

/// `hard` with neither large boat, and four early attack boats to seize the central fish.
fn navy() -> Params {
    let mut params = without(Constructor, None);
    let opening = [Fisher, Excavator, Fisher, Fisher, Attack, Attack, Attack, Attack];
    params.fleet = [&opening[..], &[Fisher, Attack, Fisher, Fisher, Attack, Fisher]].concat();
    params
}

/// Spends everything on attack boats, and sends each at the enemy hub.
fn rush() -> Params {
    let mut params = Params::of(Level::Normal);
    params.fleet = vec![Attack; 14];
    params.prudent = false;
    params.assault_lead = i32::MIN;
    params
}

/// Stands in for a first match: a few boats, no trade, and no answer to what the enemy does.
fn newcomer() -> Params {
    let mut params = Params::of(Level::Easy);
    params.fleet = vec![Fisher, Excavator, Fisher, Attack, Fisher, Fisher, Attack];
    params
}

/// Plays a series and prints its row. Returns whether it met its target.
fn report(name: &str, series: &Series, target: &RangeInclusive<f64>) -> bool {
    let Tally { results, with_every_boat } = series.play();
    let Results { won, drawn, lost } = results;
    let score = results.score(series.is_mirror());
    let met = target.contains(&score);
    let remark = if met { "" } else { "  MISSED" };
    println!("{name:38} {won:5} {drawn:5} {lost:5} {score:6.1}% {with_every_boat:9}{remark}");
    met
}

/// Prints what a round costs. Returns whether that met its targets.
fn report_load(load: &Load) -> bool {
    let (Some(resolving), Some(thinking)) = (summary(&load.resolving), summary(&load.thinking))
    else {
        println!("No round had both fleets full.");
        return false;
    };
    let rounds = load.resolving.len();
    println!("Over {rounds} rounds with full fleets:");
    println!("  resolving: mean {:.0?}, 99th percentile {:.0?}", resolving.0, resolving.1);
    println!("  hard's orders: mean {:.0?}, 99th percentile {:.0?}", thinking.0, thinking.1);
    println!("  delta: {} bytes, snapshot: {}", load.deltas / rounds, load.snapshots / rounds);
    resolving.1 < LONGEST_ROUND && load.deltas * 4 < load.snapshots
}
