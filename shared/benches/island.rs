//! How long each level and a few plain strategies keep an island, and how long a turn takes them.
//!
//! `ISLANDS` and `FIRST_MAP` in the environment change the sample.

use std::env;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Computer, Game, Level, Opening, Settings};
use ironwake_shared::games::island::{Orders, SurvivorIsland, View};
use ironwake_shared::{Dice, Seat};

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
    let number =
        |name, default| env::var(name).ok().and_then(|n| n.parse().ok()).unwrap_or(default);
    let first = number("FIRST_MAP", 1);
    let maps: Vec<u32> = (first..first + number("ISLANDS", 300)).collect();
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
        let choices = choices.iter().copied().chain([("players", "1"), ("map", &*number)]);
        let settings = Settings::chosen(&SurvivorIsland::INFO, choices).expect("sound settings");
        scores.push(play(&settings, &mut *player(Dice::new(!u64::from(map))), &mut times));
    }
    scores.sort_unstable();
    let (count, least, most) = (scores.len() as f64, scores[0], scores[scores.len() - 1]);
    let mean = scores.iter().copied().map(f64::from).sum::<f64>() / count;
    let squares: f64 = scores.iter().map(|&score| (f64::from(score) - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    let usual = times.iter().sum::<Duration>() / times.len() as u32;
    let slowest = times.iter().max().copied().unwrap_or_default();
    format!(
        "{mean:5.2} turns (standard error {error:.2}, {least} to {most}); \
         a turn takes {usual:.1?}, at worst {slowest:.1?}"
    )
}

/// The turns that `player` survives, through the real rules and views.
fn play(
    settings: &Settings,
    player: &mut dyn Computer<SurvivorIsland>,
    times: &mut Vec<Duration>,
) -> u16 {
    let mut state = SurvivorIsland::start(settings, Opening { dice: Dice::new(0), first: Seat(0) });
    loop {
        let view = SurvivorIsland::view(&state, Seat(0).into());
        if view.is_over() {
            return view.sides[0].score.turns;
        }
        let asked = Instant::now();
        let orders = player.orders(&view);
        times.push(asked.elapsed());
        assert_eq!(SurvivorIsland::check(&view, &orders), Ok(()));
        SurvivorIsland::resolve(&mut state, &[Some(orders)]);
    }
}
