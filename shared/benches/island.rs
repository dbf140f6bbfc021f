//! How long each level and a few plain strategies keep an island, and how long a turn takes them.
//!
//! `cargo bench -p ironwake-shared --bench island -- [ISLANDS] [FIRST_MAP]` changes the sample.

#[path = "common/mod.rs"]
mod common;

use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::games::island::{Orders, SurvivorIsland, View};
use ironwake_shared::{Dice, Seat};

use self::common::args::Args;
use self::common::bounds::Estimate;
use self::common::series::{play_out, start};
use self::common::timing::{summary, timed};

const SETTINGS: [&[(&str, &str)]; 5] = [
    &[("preset", "classic"), ("flooding", "seep")],
    &[("preset", "classic"), ("flooding", "breach")],
    &[("preset", "bastion"), ("flooding", "breach")],
    &[("preset", "bastion"), ("flooding", "seep")],
    &[("size", "16"), ("raises", "12"), ("cost", "3"), ("needed", "60")],
];

/// A strategy that needs no plan. These check the rules against figures worked out without them.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Idle,
    Lowest,
    Random,
    Highest,
}

struct Plain(Habit, Dice);

impl Computer<SurvivorIsland> for Plain {
    fn orders(&mut self, view: &View) -> Orders {
        let Self(habit, dice) = self;
        let island = view.own().and_then(|own| own.island()).expect("a player sees its island");
        let cells: Vec<_> = island.cells().collect();
        let raises = 0..view.raises_allowed();
        let highest = cells.iter().max_by_key(|&&(_, height)| height).map(|&(tile, _)| tile);
        match habit {
            Habit::Idle => Orders::default(),
            Habit::Lowest => Orders { raise: Vec::new(), hold: Some(island.tiles().collect()) },
            Habit::Random => Orders::raising(raises.filter_map(|_| Some(dice.pick(&cells)?.0))),
            Habit::Highest => Orders::raising(raises.filter_map(|_| highest)),
        }
    }
}

fn main() {
    let Args { size, first_seed, .. } = Args::read(300, 1);
    let maps: Vec<u32> = (first_seed..).take(size as usize).collect();
    for choices in SETTINGS {
        println!("\n{choices:?}, {} islands", maps.len());
        for habit in [Habit::Idle, Habit::Lowest, Habit::Random, Habit::Highest] {
            let row = measure(choices, &maps, |dice| Box::new(Plain(habit, dice)));
            println!("{:8} {row}", format!("{habit:?}").to_lowercase());
        }
        for level in Level::ALL {
            let row = measure(choices, &maps, |dice| SurvivorIsland::computer(level, dice));
            println!("{level:8} {row}");
        }
    }
}

fn measure(
    choices: &[(&str, &str)],
    maps: &[u32],
    player: impl Fn(Dice) -> Box<dyn Computer<SurvivorIsland>>,
) -> String {
    let (mut scores, mut times) = (Vec::new(), Vec::new());
    for &map in maps {
        let number = map.to_string();
        let choices = [choices, &[("players", "1"), ("map", &number)]].concat();
        let mut state = start::<SurvivorIsland>(&choices, Seat(0), &mut Dice::new(0));
        let mut player = player(Dice::new(!u64::from(map)));
        play_out::<SurvivorIsland>(&mut state, 1, |_, view| {
            timed(&mut times, || player.orders(view))
        });
        scores.push(f64::from(SurvivorIsland::view(&state, Seat(0).into()).sides[0].score.turns));
    }
    scores.sort_by(f64::total_cmp);
    let (mean, least, most) = (Estimate::mean(&scores), scores[0], scores[scores.len() - 1]);
    format!("{mean} turns, from {least} to {most}; a turn: {}", summary(times))
}
