//! How strong and how quick Mothership's computer players are.
//!
//! `cargo bench -p ironwake-shared --bench mothership -- [MAPS] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed. Tune on seeds from
//! 1,000,000 up, and never on the rows that are held out.

#[path = "../common/mod.rs"]
mod common;
mod player;
mod responder;
mod scripts;
mod series;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::game::Level::{self, Easy, Hard, Normal};

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::Results;
use self::player::Player::{Computer, Newcomer, Responding, Script, Tricky};
use self::scripts::{COUNTER, HELD_OUT, KNOWN, Trick};
use self::series::Series;

const LONGEST_ROUND_MS: f64 = 200.0;

fn main() -> ExitCode {
    let args = Args::read(200, 0);
    let (maps, first_seed) = (args.size, args.first_seed);
    let fewer = |series, by| Series { maps: maps.div_ceil(by), ..series };
    let mut rows = Vec::new();
    for (rules, fog) in ["standard", "classic"].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let duel = |player, rival| Series { player, rival, rules, seats: 2, fog, maps, first_seed };
        let hard = |rival| duel(Computer(Hard), rival);
        let mut add =
            |group, series, bound| rows.push((format!("{group}: {series}"), series, bound));
        add("first match", duel(Newcomer, Computer(Easy)), 50.0..=100.0);
        // The classic rules leave too little to chance for a small fleet ever to win.
        let most = if rules == "classic" { 100.0 } else { 95.0 };
        add("ladder", duel(Computer(Normal), Computer(Easy)), 75.0..=most);
        add("ladder", hard(Computer(Normal)), 75.0..=95.0);
        add("first match", duel(Newcomer, Computer(Normal)), 0.0..=50.0);
        add("first match", fewer(duel(Newcomer, Computer(Hard)), 4), 0.0..=20.0);
        for (group, scripts) in [("known", &KNOWN[..]), ("held out", &HELD_OUT)] {
            scripts.iter().for_each(|&it| add(group, fewer(hard(Script(it)), 4), 80.0..=100.0));
        }
        add("responder", fewer(hard(Responding(&Script(COUNTER))), 4), 60.0..=100.0);
        // Against its own play, an even score means that the addition gains nothing.
        for rival in [Tricky(Trick::Decoy), Tricky(Trick::EarlyJet)] {
            add("mirror", fewer(hard(rival), 4), 45.0..=100.0);
        }
        add("mirror", fewer(hard(Responding(&Computer(Hard))), 4), 35.0..=100.0);
        if !fog {
            for level in Level::ALL.map(Computer) {
                add("first seat", duel(level, level), 50.0..=50.0);
            }
            for seats in 3..=6 {
                let series = fewer(Series { seats, ..hard(Computer(Normal)) }, 20);
                add("melee", series, 100.0 / seats as f64..=100.0);
            }
        }
    }

    println!("{:64} {}", "", Results::HEADING);
    let (mut checks, mut slowest) = (Checks::default(), Duration::ZERO);
    for (name, series, bound) in rows.into_iter().filter(|row| args.wants(&row.0)) {
        let (results, longest) = series.play();
        println!("{name:64} {results}");
        checks.check("score, %", results.score, bound);
        slowest = slowest.max(longest);
    }
    if args.wants("speed") {
        slowest = slowest.max(series::slowest_in_a_melee());
    }
    // A slow decision has already been timed again, so a wait for a core is not in the figure.
    let millis = Estimate::exact(slowest.as_secs_f64() * 1e3);
    checks.check("slowest orders, ms", millis, 0.0..=LONGEST_ROUND_MS);
    checks.finish()
}
