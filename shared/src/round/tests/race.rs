//! A toy game: each round every runner takes a secret stride, and the first past the post wins.
//!
//! Its rules are at version 2. In version 1 the post was always at 10, and a runner who gave no
//! orders slipped back by one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::bot::BotJson;
use crate::game::{
    Computer, Game, Illegal, Info, Level, OldRules, Opening, Pace, Replica, Role, Setting,
    Settings, Values, Verdict,
};
use crate::{AnyGame, DecodeError, Dice, Seat, Viewer};

const LONGEST_STRIDE: u8 = 9;
const SHORT_COURSE: u8 = 10;
const LONG_COURSE: u8 = 25;

pub(super) static RACE: AnyGame = AnyGame::of::<Rules<false>>();
/// A race that is forfeited by missing three rounds in a row.
pub(super) static STRICT_RACE: AnyGame = AnyGame::of::<Rules<true>>();

pub(super) struct Rules<const STRICT: bool>;

/// The state, and also the view: only the orders are secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Race {
    pub(super) distances: Vec<u8>,
    out: Vec<Seat>,
    /// Whose turn it is, if they take turns.
    turn: Option<Seat>,
    clock: Option<Duration>,
    ticks: bool,
    post: u8,
    idlers_slip: bool,
}

/// The state as version 1 stored it.
#[derive(Deserialize)]
struct RaceV1 {
    distances: Vec<u8>,
    out: Vec<Seat>,
    turn: Option<Seat>,
    clock: Option<Duration>,
    ticks: bool,
}

impl From<RaceV1> for Race {
    fn from(RaceV1 { distances, out, turn, clock, ticks }: RaceV1) -> Self {
        Self { distances, out, turn, clock, ticks, post: SHORT_COURSE, idlers_slip: true }
    }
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
        rules_version: 2,
        settings: &[
            Setting::clock("30", "How long a round lasts."),
            Setting::players(2, 3, "2"),
            Setting {
                key: "rounds",
                help: "What a round waits for.",
                values: Values::OneOf(&["together", "turns", "ticks"]),
                default: "together",
            },
            Setting {
                key: "course",
                help: "How far away the post is.",
                values: Values::OneOf(&["short", "long"]),
                default: "long",
            },
        ],
        forfeit_after_missed: if STRICT { Some(3) } else { None },
        check: |_| Ok(()),
        lessons: &[],
    };
    const OLD_RULES: &'static [OldRules<Self>] = &[OldRules {
        start: |start| start.decode::<RaceV1>().map(Race::from),
        settings: &[("course", "short")],
    }];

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
            post: if settings.word("course") == "short" { SHORT_COURSE } else { LONG_COURSE },
            idlers_slip: false,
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
            *distance = match stride {
                Some(stride) => *distance + stride,
                None => distance.saturating_sub(race.idlers_slip.into()),
            };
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
            !race.out.contains(&seat) && (is_alone || race.distances[seat.index()] >= race.post)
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
