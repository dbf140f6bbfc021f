//! A toy game: each round every runner takes a secret stride, and the first past the post wins.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::bot::BotJson;
use crate::game::{
    Computer, Game, Illegal, Info, Level, Opening, Pace, Replica, Role, Setting, Settings, Values,
    Verdict,
};
use crate::{AnyGame, DecodeError, Dice, Seat, Viewer};

const LONGEST_STRIDE: u8 = 9;
const POST: u8 = 25;

pub(super) static RACE: AnyGame = AnyGame::of::<Rules<false>>();
/// A race that is forfeited by missing three rounds in a row.
pub(super) static STRICT_RACE: AnyGame = AnyGame::of::<Rules<true>>();

struct Rules<const STRICT: bool>;

/// The state, and also the view: only the orders are secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Race {
    pub(super) distances: Vec<u8>,
    out: Vec<Seat>,
    /// Whose turn it is, if they take turns.
    turn: Option<Seat>,
    clock: Option<Duration>,
    ticks: bool,
}

impl Replica for Race {
    type Delta = Self;

    fn delta(&self, newer: &Self) -> Self {
        newer.clone()
    }

    fn apply(&mut self, delta: Self) -> Result<(), DecodeError> {
        *self = delta;
        Ok(())
    }
}

impl<const STRICT: bool> Game for Rules<STRICT> {
    const INFO: Info = Info {
        id: "race",
        title: "Race",
        blurb: "First past the post.",
        rules_version: 1,
        settings: &[
            Setting::clock("30", "How long a round lasts."),
            Setting::players(2, 3, "2"),
            Setting {
                key: "rounds",
                help: "What a round waits for.",
                values: Values::OneOf(&["together", "turns", "ticks"]),
                default: "together",
            },
        ],
        forfeit_after_missed: if STRICT { Some(3) } else { None },
        has_lesson: false,
    };

    type State = Race;
    type View = Race;
    type Orders = u8;
    type Report = Vec<Option<u8>>;
    type Event = Option<u8>;

    fn start(settings: &Settings, opening: Opening) -> Race {
        Race {
            distances: vec![0; settings.players()],
            out: Vec::new(),
            turn: (settings.word("rounds") == "turns").then_some(opening.first),
            clock: settings.clock(),
            ticks: settings.word("rounds") == "ticks",
        }
    }

    fn is_valid_start(_: &Self::State, _: usize) -> bool {
        true
    }

    fn pace(race: &Race) -> Pace {
        race.clock.map_or(Pace::Untimed, if race.ticks { Pace::Tick } else { Pace::Clock })
    }

    fn role(race: &Race, seat: Seat) -> Role {
        match race.turn {
            _ if race.out.contains(&seat) => Role::Out,
            Some(turn) if turn != seat => Role::Waits,
            _ => Role::Acts,
        }
    }

    fn check(_: &Race, &stride: &u8) -> Result<(), Illegal> {
        if stride > LONGEST_STRIDE { Err(Illegal("That is too far.".to_owned())) } else { Ok(()) }
    }

    fn resolve(race: &mut Race, strides: &[Option<u8>]) -> Self::Report {
        for (distance, stride) in race.distances.iter_mut().zip(strides) {
            *distance += stride.unwrap_or(0);
        }
        race.turn = race.turn.map(|Seat(turn)| Seat(1 - turn));
        strides.to_vec()
    }

    fn withdraw(race: &mut Race, seats: &[Seat]) -> Self::Report {
        race.out.extend(seats);
        Vec::new()
    }

    fn view(race: &Race, _: Viewer) -> Race {
        race.clone()
    }

    fn events(_: &Race, strides: &Self::Report, _: Viewer) -> Vec<Option<u8>> {
        strides.clone()
    }

    fn verdicts(race: &Race) -> Option<Vec<Verdict>> {
        let seats = Seat::all(race.distances.len());
        let is_alone = race.out.len() + 1 >= race.distances.len();
        let wins = |seat: Seat| {
            !race.out.contains(&seat) && (is_alone || race.distances[seat.index()] >= POST)
        };
        let verdict = |seat| if wins(seat) { Verdict::Win } else { Verdict::Loss };
        (is_alone || seats.clone().any(wins)).then(|| seats.map(verdict).collect())
    }

    fn computer(_: Level, _: Dice) -> Box<dyn Computer<Self>> {
        Box::new(Self)
    }
}

impl<const STRICT: bool> Computer<Self> for Rules<STRICT> {
    fn orders(&mut self, _: &Race) -> u8 {
        LONGEST_STRIDE
    }
}

impl<const STRICT: bool> BotJson for Rules<STRICT> {
    type JsonView = Race;
    type JsonOrders = u8;

    fn show(view: &Race) -> Race {
        view.clone()
    }
}
