//! How strong Magellan's computers are, and what a tick costs.
//!
//! `cargo bench -p ironwake-shared --bench magellan -- [GAMES] [FIRST_SEED] [WORDS]` plays the
//! series whose names contain the words, and fails if a bound is missed.

#[path = "../common/mod.rs"]
mod common;
mod load;

use std::process::ExitCode;

use ironwake_shared::game::Level::{self, Easy, Hard, Normal};
use ironwake_shared::game::{Computer, Game, Verdict};
use ironwake_shared::games::magellan::{
    Course, Event, Magellan, Orders, Pilot, Rules, View, Weapon,
};
use ironwake_shared::{Dice, Seat};

use self::common::args::Args;
use self::common::bounds::Checks;
use self::common::series::{Results, ask_all, on_every_core, start};

/// Each pair, and the percentage of games in which the first must outscore the second. No rival's
/// level stands for a person who presses Enter and Tab, and then nothing.
const PAIRS: [(Level, Option<Level>, f64); 5] = [
    (Hard, Some(Easy), 90.0),
    (Hard, Some(Normal), 60.0),
    (Normal, Some(Easy), 60.0),
    (Normal, None, 50.0),
    (Hard, None, 75.0),
];

/// Collects, with the cannon on auto-aim.
struct TwoKeys(Pilot);

impl Computer<Magellan> for TwoKeys {
    fn orders(&mut self, view: &View) -> Orders {
        (self.0.course, self.0.auto_aim) = (Course::Collect, true);
        Orders { switch: (view.tick == 0).then_some(Weapon::Cannon), ..self.0.orders(view) }
    }
}

fn main() -> ExitCode {
    let args = Args::read(200, 0);
    let (games, first_seed) = (args.size, args.first_seed);
    println!("{:22} {}  mean scores  treasures", "", Results::HEADING);
    let mut checks = Checks::default();
    for (player, rival, least) in PAIRS {
        let name = format!("{player} against {}", rival.map_or("two keys", Level::name));
        if args.wants(&name) {
            let played = on_every_core(games, first_seed, |number, dice| {
                duel([Some(player), rival], (first_seed as usize + number) % 2, dice)
            });
            let results = Results::new(played.iter().map(|game| game.0), false);
            let sum = |figure: usize| played.iter().map(|game| game.1[figure]).sum::<u32>();
            let [ours, theirs, found, conceded] = [sum(0) / games, sum(1) / games, sum(2), sum(3)];
            println!("{name:22} {results} {ours:6} {theirs:5} {found:5} {conceded:4}");
            checks.check("won, %", results.score, least..=100.0);
        }
    }
    if args.wants("full game") {
        load::check(&mut checks, games.div_ceil(20), first_seed);
    }
    checks.finish()
}

/// Plays a game with the first of `levels` in seat `own`. Returns its result, and then its score,
/// its rival's, and the treasures that each took.
fn duel(levels: [Option<Level>; 2], own: usize, mut dice: Dice) -> (Verdict, [u32; 4]) {
    let mut state = start::<Magellan>(&[], Seat(0), &mut dice);
    let mut players = levels.map(|level| match level {
        Some(level) => Magellan::computer(level, Dice::new(dice.seed())),
        None => Box::new(TwoKeys(Pilot::default())),
    });
    let mut treasures = [0; 2];
    loop {
        if let Some((verdicts, scores)) = Magellan::verdicts(&state).zip(Magellan::scores(&state)) {
            let [ours, theirs] = [own, 1 - own].map(|seat| scores[seat].points);
            return (verdicts[own], [ours, theirs, treasures[own], treasures[1 - own]]);
        }
        let orders = ask_all::<Magellan>(&state, 2, |seat, view| players[seat ^ own].orders(view));
        for event in Magellan::resolve(&mut state, &orders) {
            if let Event::Collected { by, coin, .. } = event {
                treasures[by.index()] += u32::from(coin.value == Rules::STANDARD.treasure_value);
            }
        }
    }
}
