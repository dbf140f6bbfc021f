//! How well and how fast Battleship's computer players play, through the real rules and views.
//!
//! `FLEETS` and `SEED` in the environment change the sample, and words after `--` choose the rows
//! whose names contain them. Tune on any seed but the default, which is kept for the docs.

mod stopwatch;
mod textbook;

use std::env;

use ironwake_shared::game::{Computer, Game, Level, Opening, Role, Settings, Verdict};
use ironwake_shared::games::battleship::{Battleship, Fleet, Orders, SEATS, SIZE, State};
use ironwake_shared::{Dice, Seat, Tile};

use self::stopwatch::Stopwatch;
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

fn main() {
    let number = |name, default| {
        env::var(name).map_or(default, |text| text.parse().expect("FLEETS and SEED are numbers"))
    };
    let (fleets, seed) = (number("FLEETS", 100_000), number("SEED", 0));
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |row: &str| words.is_empty() || words.iter().any(|word| row.contains(word));
    let hard = Player::Level(Level::Hard);

    println!("report=strict, seed {seed}");
    for (row, player, choices, fleets) in [
        ("hard", hard, &[STRICT, AT_ONCE][..], fleets),
        ("textbook", Player::Textbook, &[STRICT, AT_ONCE], fleets),
        ("normal", Player::Level(Level::Normal), &[STRICT, AT_ONCE], fleets),
        ("easy", Player::Level(Level::Easy), &[STRICT, AT_ONCE], fleets),
        ("salvo", hard, &[STRICT, AT_ONCE, SALVO], fleets / 100),
    ] {
        if wanted(row) {
            let (mut dice, mut watch) = (Dice::new(seed), Stopwatch::default());
            let settings = settings(choices);
            let hunts = (0..fleets).map(|_| hunt(player, &settings, &mut dice, &mut watch));
            let (mean, error) = mean_and_error(&hunts.collect::<Vec<_>>());
            println!("{row:<9}{mean:.3} shots, standard error {error:.3}, {fleets} fleets");
            println!("{:9}{watch}", "");
        }
    }
    if wanted("duel") {
        let (mut dice, settings) = (Dice::new(seed), settings(&[STRICT]));
        let starters = SEATS.into_iter().cycle().take(fleets as usize / 2);
        let wins: Vec<_> = starters
            .map(|first| f64::from(duel([hard, Player::Textbook], first, &settings, &mut dice)))
            .collect();
        let (rate, error) = mean_and_error(&wins);
        let [rate, low, high] = [0.0, -1.96, 1.96].map(|errors| 100.0 * (rate + errors * error));
        let matches = wins.len();
        println!("duel     hard beats textbook in {rate:.2}% of {matches} matches");
        println!("{:9}95% interval {low:.2}% to {high:.2}%", "");
    }
}

fn settings(choices: &[(&str, &str)]) -> Settings {
    Settings::chosen(&Battleship::INFO, choices.iter().copied()).expect("the settings exist")
}

fn start(settings: &Settings, first: Seat, dice: &mut Dice) -> State {
    Battleship::start(settings, Opening { dice: Dice::new(dice.seed()), first })
}

/// The shots that `player` takes to sink a uniformly random fleet. Every player meets the same
/// fleets. The quarry fires back at open water first, so it never ends the match early.
fn hunt(player: Player, settings: &Settings, dice: &mut Dice, watch: &mut Stopwatch) -> f64 {
    let [hunter, quarry] = SEATS;
    let mut state = start(settings, hunter, dice);
    let mut computer = player.seat(dice);
    let rules = Battleship::view(&state, hunter.into()).rules;
    let fleets = SEATS.map(|_| Fleet::random(rules, dice));
    Battleship::resolve(&mut state, &fleets.map(|fleet| Some(fleet.into())));
    let mut replies: Vec<_> = Tile::grid(SIZE, SIZE).collect();
    replies.sort_by_cached_key(|&tile| fleets[hunter.index()].ship_at(tile).is_some());
    let mut replies = replies.into_iter();
    let mut shots = 0;
    while Battleship::verdicts(&state).is_none() {
        let view = Battleship::view(&state, hunter.into());
        let orders =
            watch.time(|| computer.orders(&view), || player.seat(&mut Dice::new(0)).orders(&view));
        assert_eq!(Battleship::check(&view, &orders), Ok(()));
        shots += view.shots_due();
        let due = Battleship::view(&state, quarry.into()).shots_due();
        let reply = Orders::Fire(replies.by_ref().take(due).collect());
        Battleship::resolve(&mut state, &[Some(orders), Some(reply)]);
    }
    assert_eq!(Battleship::view(&state, hunter.into()).waters(quarry).afloat(), 0);
    shots as f64
}

/// Whether the first of `players` wins a whole match, in which each places its own fleet.
fn duel(players: [Player; 2], first: Seat, settings: &Settings, dice: &mut Dice) -> bool {
    let mut state = start(settings, first, dice);
    let mut computers = players.map(|player| player.seat(dice));
    loop {
        if let Some(verdicts) = Battleship::verdicts(&state) {
            return verdicts[0] == Verdict::Win;
        }
        let orders = SEATS.map(|seat| {
            (Battleship::role(&state, seat) == Role::Acts).then(|| {
                let view = Battleship::view(&state, seat.into());
                let orders = computers[seat.index()].orders(&view);
                assert_eq!(Battleship::check(&view, &orders), Ok(()));
                orders
            })
        });
        Battleship::resolve(&mut state, &orders);
    }
}

fn mean_and_error(sample: &[f64]) -> (f64, f64) {
    let count = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / count;
    let variance = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}
