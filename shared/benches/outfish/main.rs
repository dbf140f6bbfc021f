//! How well Out Fish The Sea is balanced, how strong its computers are, and what a round costs.
//!
//! `cargo bench -p ironwake-shared --bench outfish -- [MATCHES] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed.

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

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::Results;
use self::load::{Load, summary};
use self::series::{Series, Tally};

const LONGEST_ROUND: Duration = Duration::from_millis(1);
const EVEN: RangeInclusive<f64> = 50.0..=50.0;

fn main() -> ExitCode {
    // It takes 600 matches to tell a difference of 7 points from chance.
    let args = Args::read(600, 0);
    let (matches, first_seed) = (args.size, args.first_seed);

    let [easy, normal, hard] = Level::ALL.map(Params::of);
    let (clear, ahead) = (75.0..=100.0, 60.0..=100.0);
    let rows = [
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
    let mut checks = Checks::default();
    for (name, player, rival, bound) in rows.into_iter().filter(|row| args.wants(row.0)) {
        let series = Series { player: player.clone(), rival, matches, first_seed };
        let Tally { results, with_every_boat } = series.play();
        let (Results { won, drawn, lost }, score) = (results, results.score(series.is_mirror()));
        println!("{name:38} {won:5} {drawn:5} {lost:5} {:6.1}% {with_every_boat:9}", score.value);
        checks.check("score, %", score, bound.clone());
    }
    if args.wants("full fleets") {
        println!("full fleets");
        report_load(&mut checks, &Load::measure(matches.div_ceil(30), first_seed));
    }
    checks.finish()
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

/// Prints and checks what a round costs.
fn report_load(checks: &mut Checks, load: &Load) {
    checks.check_percentile(99, LONGEST_ROUND, &load.resolving, 1);
    let share = Estimate::exact(100.0 * load.deltas as f64 / load.snapshots as f64);
    checks.check("a delta as % of a snapshot", share, 0.0..=25.0);
    let (Some(resolving), Some(thinking)) = (summary(&load.resolving), summary(&load.thinking))
    else {
        return println!("No round had both fleets full.");
    };
    let rounds = load.resolving.len();
    println!("Over {rounds} rounds with full fleets:");
    println!("  resolving: mean {:.0?}, 99th percentile {:.0?}", resolving.0, resolving.1);
    println!("  hard's orders: mean {:.0?}, 99th percentile {:.0?}", thinking.0, thinking.1);
    println!("  delta: {} bytes, snapshot: {}", load.deltas / rounds, load.snapshots / rounds);
}
