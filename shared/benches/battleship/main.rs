//! How well and how fast Battleship's computer players play, through the real rules and views.
//!
//! `cargo bench -p ironwake-shared --bench battleship -- [FLEETS] [SEED] [WORDS]` plays the rows
//! whose names contain the words, and fails if a bound is missed. Tune on any seed but the default,
//! which is kept for the docs.

#[path = "../common/mod.rs"]
mod common;
mod textbook;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::Dice;
use ironwake_shared::game::{Computer, Game, Level, Verdict};
use ironwake_shared::games::battleship::{Battleship, Fleet, Orders, SEATS};

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::{play_out, start};
use self::common::timing::{TRIES, fastest, summary, timed};
use self::textbook::Textbook;

const STRICT: (&str, &str) = ("report", "strict");
const AT_ONCE: (&str, &str) = ("mode", "simultaneous");
const SALVO: (&str, &str) = ("salvo", "true");

#[derive(Clone, Copy)]
enum Player {
    Level(Level),
    Textbook,
}

impl Player {
    fn seat(self, dice: &mut Dice) -> Box<dyn Computer<Battleship>> {
        let dice = Dice::new(dice.seed());
        match self {
            Self::Level(level) => Battleship::computer(level, dice),
            Self::Textbook => Box::new(Textbook::new(dice)),
        }
    }
}

fn main() -> ExitCode {
    let (args, mut checks) = (Args::read(100_000, 0), Checks::default());
    let (fleets, seed) = (args.size, u64::from(args.first_seed));
    let hard = Player::Level(Level::Hard);

    println!("report=strict, seed {seed}");
    for (row, player, choices, fleets, most_shots) in [
        ("hard", hard, &[STRICT, AT_ONCE][..], fleets, 44.0),
        ("textbook", Player::Textbook, &[STRICT, AT_ONCE], fleets, 45.0),
        ("normal", Player::Level(Level::Normal), &[STRICT, AT_ONCE], fleets, 52.0),
        ("easy", Player::Level(Level::Easy), &[STRICT, AT_ONCE], fleets, 63.0),
        ("salvo", hard, &[STRICT, AT_ONCE, SALVO], fleets.div_ceil(100), 52.0),
    ] {
        if args.wants(row) {
            let (mut dice, mut times, mut worst) = (Dice::new(seed), Vec::new(), Duration::ZERO);
            let hunts =
                (0..fleets).map(|_| hunt(player, choices, &mut dice, &mut times, &mut worst));
            let shots = Estimate::mean(&hunts.collect::<Vec<_>>());
            println!("{row:<9}{fleets} fleets; a move: {} ({worst:.1?} retried)", summary(times));
            checks.check("mean shots", shots, 0.0..=most_shots);
        }
    }
    if args.wants("duel") {
        let (mut dice, matches) = (Dice::new(seed), fleets.div_ceil(2));
        let hard_wins = |&first: &_| {
            let mut state = start::<Battleship>(&[STRICT], first, &mut dice);
            let mut players = [hard, Player::Textbook].map(|player| player.seat(&mut dice));
            let verdicts =
                play_out::<Battleship>(&mut state, 2, |seat, view| players[seat].orders(view));
            verdicts[0] == Verdict::Win
        };
        let wins = SEATS.into_iter().cycle().take(matches as usize).filter(hard_wins).count();
        println!("duel     hard against textbook, {matches} matches");
        checks.check("won, %", Estimate::percentage(wins as f64, matches.into()), 60.0..=100.0);
    }
    checks.finish()
}

/// The shots that `player` takes to sink a uniformly random fleet. Every player meets the same
/// fleets. The quarry fires back at open water first, so it never ends the match early.
///
/// A move that seems to be the `worst` yet is timed again.
fn hunt(
    player: Player,
    choices: &[(&str, &str)],
    dice: &mut Dice,
    times: &mut Vec<Duration>,
    worst: &mut Duration,
) -> f64 {
    let [hunter, quarry] = SEATS;
    let mut state = start::<Battleship>(choices, hunter, dice);
    let mut computer = player.seat(dice);
    let rules = Battleship::view(&state, hunter.into()).rules;
    let fleets = SEATS.map(|_| Fleet::random(rules, dice));
    Battleship::resolve(&mut state, &fleets.each_ref().map(|fleet| Some(fleet.into())));
    let mut replies: Vec<_> = rules.tiles().collect();
    replies.sort_by_cached_key(|&tile| fleets[hunter.index()].ship_at(tile).is_some());
    let mut replies = replies.into_iter();
    let mut shots = 0;
    while Battleship::verdicts(&state).is_none() {
        let view = Battleship::view(&state, hunter.into());
        let orders = timed(times, || computer.orders(&view));
        if let Some(&time) = times.last().filter(|&time| time > worst) {
            let again = fastest(0..TRIES, |_| player.seat(&mut Dice::new(0)).orders(&view));
            *worst = time.min(again).max(*worst);
        }
        assert_eq!(Battleship::check(&view, &orders), Ok(()));
        shots += view.shots_due();
        let due = Battleship::view(&state, quarry.into()).shots_due();
        let reply = Orders::Fire(replies.by_ref().take(due).collect());
        Battleship::resolve(&mut state, &[Some(orders), Some(reply)]);
    }
    assert_eq!(Battleship::view(&state, hunter.into()).waters(quarry).afloat(), 0);
    shots as f64
}
