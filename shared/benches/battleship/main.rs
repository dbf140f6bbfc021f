//! How well and how fast Battleship's computer players play, through the real rules and views.
//!
//! `cargo bench -p ironwake-shared --bench battleship -- [FLEETS] [SEED] [WORDS]` plays the rows
//! whose names contain the words, and fails if a bound is missed. Tune on any seed but the default,
//! which is kept for the docs.

#[path = "../common/mod.rs"]
mod common;
mod learner;
mod styles;
mod textbook;

use std::process::ExitCode;
use std::time::Duration;

use ironwake_shared::Dice;
use ironwake_shared::game::{Computer, Game, Level, Verdict};
use ironwake_shared::games::battleship::{Battleship, Fleet, Orders, SEATS};

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};
use self::common::series::{on_every_core, play_out, start};
use self::common::timing::{TRIES, fastest, summary, timed};
use self::learner::Learner;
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
    let (args, mut checks) = (Args::read(10_000, 0), Checks::default());
    let (fleets, seed) = (args.size, u64::from(args.first_seed));
    let hard = Player::Level(Level::Hard);

    println!("report=strict, seed {seed}");
    for (row, player, choices, fleets, most_shots) in [
        ("hard", hard, &[STRICT, AT_ONCE][..], fleets, 44.8),
        ("textbook", Player::Textbook, &[STRICT, AT_ONCE], fleets, 45.0),
        ("normal", Player::Level(Level::Normal), &[STRICT, AT_ONCE], fleets, 52.0),
        ("easy", Player::Level(Level::Easy), &[STRICT, AT_ONCE], fleets, 63.0),
        ("salvo", hard, &[STRICT, AT_ONCE, SALVO], fleets.div_ceil(100), 52.0),
    ] {
        if args.wants(row) {
            let (mut dice, mut times, mut worst) = (Dice::new(seed), Vec::new(), Duration::ZERO);
            let hunts =
                (0..fleets).map(|_| hunt(player, choices, None, &mut dice, &mut times, &mut worst));
            let shots = Estimate::mean(&hunts.collect::<Vec<_>>());
            println!("{row:<9}{fleets} fleets; a move: {} ({worst:.1?} retried)", summary(times));
            checks.check("mean shots", shots, 0.0..=most_shots);
        }
    }
    let view = Battleship::view(
        &start::<Battleship>(&[STRICT], SEATS[0], &mut Dice::new(0)),
        SEATS[0].into(),
    );
    let shots_for = |fleet: &Fleet, dice: &mut Dice| {
        hunt(hard, &[STRICT, AT_ONCE], Some(fleet), dice, &mut Vec::new(), &mut { Duration::MAX })
    };
    for (name, style) in styles::ALL.into_iter().filter(|it| args.wants(&format!("style {}", it.0)))
    {
        let shots = on_every_core(fleets, args.first_seed, |_, mut dice| {
            shots_for(&styles::fleet(style, view.rules, &mut dice), &mut dice)
        });
        println!("hard     {fleets} {name} fleets");
        checks.check("mean shots", Estimate::mean(&shots), 0.0..=47.5);
    }
    let matches = fleets.div_ceil(2);
    if args.wants("duel textbook") {
        println!("duel     hard against textbook, {matches} matches");
        checks.check("won, %", duel(matches, args.first_seed, Textbook::new), 50.0..=100.0);
    }
    if args.wants("duel learner") {
        // It practises on other dice than it plays with.
        let practice = |fleet: &Fleet| {
            on_every_core(40, u32::MAX - 40, |_, mut dice| shots_for(fleet, &mut dice)).iter().sum()
        };
        let learner = Learner::train(&view, &mut Dice::new(seed), practice);
        let won = duel(matches, args.first_seed, |dice| learner.again(dice)).value;
        println!("duel     hard against learner, {matches} matches: won {won:.1}%");
    }
    checks.finish()
}

/// The share of `matches` that `hard` wins, with each side starting half of them.
fn duel<C: Computer<Battleship> + 'static>(
    matches: u32,
    first_seed: u32,
    rival: impl Fn(Dice) -> C + Sync,
) -> Estimate {
    let wins = on_every_core(matches, first_seed, |number, mut dice| {
        let mut state = start::<Battleship>(&[STRICT], SEATS[number % 2], &mut dice);
        let mut players = [Player::Level(Level::Hard).seat(&mut dice), Box::new(rival(dice))];
        play_out::<Battleship>(&mut state, 2, |seat, view| players[seat].orders(view))[0]
            == Verdict::Win
    });
    Estimate::percentage(wins.iter().filter(|&&it| it).count() as f64, matches.into())
}

/// The shots that `player` takes to sink `fleet`, or else a uniformly random one. Every
/// player meets the same fleets.
/// The quarry fires back at open water first, so it never ends the match early.
///
/// A move that seems to be the `worst` yet is timed again.
fn hunt(
    player: Player,
    choices: &[(&str, &str)],
    fleet: Option<&Fleet>,
    dice: &mut Dice,
    times: &mut Vec<Duration>,
    worst: &mut Duration,
) -> f64 {
    let [hunter, quarry] = SEATS;
    let mut state = start::<Battleship>(choices, hunter, dice);
    let mut computer = player.seat(dice);
    let rules = Battleship::view(&state, hunter.into()).rules;
    let fleets = SEATS.map(|seat| match fleet.filter(|_| seat == quarry) {
        Some(fleet) => fleet.clone(),
        None => Fleet::random(rules, dice),
    });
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
