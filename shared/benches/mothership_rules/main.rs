//! What kind of game Mothership's rules make between `hard` players.
//!
//! `cargo bench -p ironwake-shared --bench mothership_rules -- [MAPS] [FIRST_SEED] [WORDS]` plays
//! the rows whose names contain the words, and fails if a bound is missed.

#[path = "../common/mod.rs"]
mod common;
mod story;

use std::collections::BTreeMap;
use std::process::ExitCode;

use ironwake_shared::games::mothership::{Kind, Mothership, State};
use ironwake_shared::{Dice, Seat};

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::{on_every_core, start};
use self::story::Story;

const FLEET: [Kind; 3] = [Kind::Jet, Kind::Destroyer, Kind::Submarine];
const MAPS: [&str; 6] = ["strait", "atoll", "trench", "maze", "outposts", "knife"];

fn main() -> ExitCode {
    let (args, mut checks) = (Args::read(1000, 0), Checks::default());
    let wants = |row: &str| args.wants(row).then(|| println!("{row}")).is_some();
    let play = |count, opening: &[Kind], deal: &(dyn Fn(&mut Dice) -> State + Sync)| {
        on_every_core(count, args.first_seed, |_, mut dice| {
            Story::play(deal(&mut dice), opening, &mut dice)
        })
    };
    for players in 2..=6 {
        if wants(&format!("course with {players}")) {
            let stories = play(args.size, &[], &|dice| random(players, dice));
            check_course(&mut checks, &stories, players);
            check_starts(&mut checks, &stories, players);
        }
    }
    for (first, second) in FLEET.into_iter().zip(FLEET.into_iter().cycle().skip(1)) {
        if wants(&format!("opening with a {first} against a {second}")) {
            let stories = play(args.size, &[first, second], &|dice| random(2, dice));
            checks.check("score, %", wins(&stories, 0), 40.0..=60.0);
        }
    }
    for map in MAPS.into_iter().filter(|map| wants(&format!("named map {map}"))) {
        let stories = play(args.size.div_ceil(5), &[], &|dice| {
            start::<Mothership>(&[("map", map)], Seat(0), dice)
        });
        checks.check(
            "ended by the storm, %",
            share(&stories, |it| Some(it.ended_by_storm)),
            0.0..=30.0,
        );
        checks.check("median rounds", median(stories.iter().map(|it| it.rounds)), 0.0..=35.0);
    }
    checks.finish()
}

fn random(players: u32, dice: &mut Dice) -> State {
    start::<Mothership>(&[("players", &players.to_string())], Seat(0), dice)
}

fn check_course(checks: &mut Checks, stories: &[Story], players: u32) {
    let storm = share(stories, |it| Some(it.ended_by_storm));
    checks.check("ended by the storm, %", storm, 0.0..=if players == 2 { 15.0 } else { 30.0 });
    checks.check(
        "median credits unspent",
        median(stories.iter().flat_map(|it| it.credits.clone())),
        0.0..=12.0,
    );
    let built = Vec::from_iter(stories.iter().flat_map(|it| &it.built));
    for kind in FLEET {
        checks.check(
            &format!("{kind}s built, %"),
            share(&built, |&&it| Some(it == kind)),
            20.0..=100.0,
        );
    }
    if players == 2 {
        checks.check("median rounds", median(stories.iter().map(|it| it.rounds)), 0.0..=28.0);
        let first_shots = stories.iter().map(|it| it.first_shot.unwrap_or(u16::MAX));
        checks.check("median round of the first shot", median(first_shots), 0.0..=5.0);
        let leader = share(stories, |it| it.leader.map(|leader| it.winner == Some(leader)));
        checks.check("won by the Island leader of round 10, %", leader, 0.0..=70.0);
    }
}

/// Starts are told apart by how many columns and rows they are from the middle, and by the quarter.
fn check_starts(checks: &mut Checks, stories: &[Story], players: u32) {
    type Class = fn((i16, i16)) -> String;
    let by_distance: Class = |(x, y)| format!("{} across and {} down", x.abs(), y.abs());
    let by_side: Class = |(x, y)| {
        format!(
            "the {} {}",
            if y < 0 { "top" } else { "bottom" },
            if x < 0 { "left" } else { "right" }
        )
    };
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (story, winner) in stories.iter().filter_map(|it| Some((it, it.winner?))) {
        for ((seat, &start), class) in
            story.starts.iter().enumerate().flat_map(|it| [(it, by_distance), (it, by_side)])
        {
            classes.entry(class(start)).or_default().push(seat == winner);
        }
    }
    let fair = 100.0 / f64::from(players);
    for (class, wins) in classes {
        checks.check(
            &format!("wins from {class}, %"),
            share(&wins, |&it| Some(it)),
            0.75 * fair..=1.25 * fair,
        );
    }
}

/// Of the matches that somebody won.
fn wins(stories: &[Story], seat: usize) -> Estimate {
    share(stories, |it| Some(it.winner? == seat))
}

/// The percentage for which `holds` is true, of those for which it says anything.
fn share<T>(items: &[T], holds: impl Fn(&T) -> Option<bool>) -> Estimate {
    let answers = Vec::from_iter(items.iter().filter_map(holds));
    Estimate::percentage(answers.iter().filter(|&&it| it).count() as f64, answers.len() as f64)
}

fn median<T: Ord + Copy + Into<f64>>(values: impl Iterator<Item = T>) -> Estimate {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    Estimate::exact(values[values.len() / 2].into())
}
