//! The benchmarks' arguments and verdicts.

#[path = "mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::Duration;

use self::common::args::Args;
use self::common::bounds::Finding::{Met, Missed, WithinChance};
use self::common::bounds::{Checks, Estimate};

#[test]
fn a_percentage_misses_only_when_its_whole_interval_does() {
    let ahead = |wins, matches| Estimate::percentage(wins, matches).against(&(60.0..=100.0));
    assert_eq!([ahead(200.0, 200.0), ahead(119.0, 200.0)], [Met, WithinChance]);
    assert_eq!([ahead(315.0, 600.0), ahead(119_000.0, 200_000.0)], [Missed; 2]);
    let even = |wins| Estimate::percentage(wins, 3000.0).against(&(50.0..=50.0));
    assert_eq!(
        [1409.0, 1410.0, 1590.0, 1591.0].map(even),
        [Missed, WithinChance, WithinChance, Missed]
    );
}

#[test]
fn a_fair_coin_fails_about_once_in_a_thousand_runs() {
    const TOSSES: u32 = 600;
    let (mut chance, mut failing) = (0.5_f64.powi(TOSSES as i32), 0.0);
    for heads in (0..=TOSSES).map(f64::from) {
        if Estimate::percentage(heads, TOSSES.into()).against(&(50.0..=50.0)) == Missed {
            failing += chance;
        }
        chance *= (f64::from(TOSSES) - heads) / (heads + 1.0);
    }
    assert!((0.0005..0.0011).contains(&failing), "{failing}");
}

#[test]
fn a_mean_needs_a_sample_to_miss() {
    let mean = |pairs, bound| Estimate::mean(&[9.0, 11.0].repeat(pairs)).against(&(0.0..=bound));
    assert_eq!([10.4, 9.8, 9.6].map(|bound| mean(50, bound)), [Met, WithinChance, Missed]);
    assert_eq!([mean(2, 1.0), mean(0, 1.0)], [WithinChance, Missed]);
}

#[test]
fn one_late_tick_counts_once_however_many_it_reaches() {
    let finding = |late_ticks: usize, correlated| {
        let mut times = [Duration::ZERO; 200 * 16];
        times[..late_ticks * 16].fill(Duration::MAX);
        Estimate::percentage_over(Duration::ZERO, &times, correlated).against(&(0.0..=1.0))
    };
    assert_eq!([finding(6, 16), finding(7, 16), finding(6, 1)], [WithinChance, Missed, Missed]);
}

#[test]
fn a_run_fails_if_a_bound_is_missed_or_nothing_is_measured() {
    let run = |figures: &[f64]| {
        let mut checks = Checks::default();
        figures.iter().for_each(|&it| checks.check("", Estimate::exact(it), 0.0..=1.0));
        checks.finish()
    };
    assert_eq!(run(&[0.0, 1.0]), ExitCode::SUCCESS);
    assert_eq!([&[2.0, 1.0][..], &[f64::NAN], &[]].map(run), [ExitCode::FAILURE; 3]);
}

#[test]
fn arguments_are_a_size_a_seed_and_words() {
    let parse = |line: &str| Args::parse(line.split(' ').map(String::from), 9, 1);
    let numbers = |line| parse(line).map(|args| (args.size, args.first_seed));
    assert_eq!(["--bench", "5", "5 0 x"].map(numbers), [(9, 1), (5, 1), (5, 0)].map(Some));
    assert_eq!(["0", "5x", "-1", "1 2 3"].map(numbers), [None; 4]);
    let args = parse("hard rush").unwrap();
    assert!(args.wants("hard against a rush") && !args.wants("hard against easy"));
}
