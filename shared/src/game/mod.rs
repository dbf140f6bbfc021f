//! What a game must provide for the runner to play it.

mod level;
mod outcome;
mod settings;
mod step;

use std::fmt::Debug;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::level::{Level, UnknownLevel};
pub use self::outcome::{Departure, Ending, Outcome, Score, Verdict};
pub use self::settings::{Info, Lesson, Preset, Setting, SettingError, Settings, Values};
pub use self::step::{Change, EncodedView, Step};
use crate::{DecodeError, Dice, Payload, Seat, Viewer};

/// The rules of one game: pure, deterministic, and the same on every platform.
///
/// A match is a sequence of rounds. The runner gathers orders in secret from the seats whose
/// [`role`](Self::role) is to act, then calls [`resolve`](Self::resolve) once.
pub trait Game: Sized + 'static {
    /// The game's name and settings.
    const INFO: Info;
    /// How players join a match that is under way, in a game that lets them.
    const JOINING: Option<Joining<Self>> = None;
    /// A reader for each earlier [`Info::rules_version`], version 1 first.
    const OLD_RULES: &'static [OldRules<Self>] = &[];

    /// Everything about a match, secrets and rule numbers included. It never leaves the server.
    type State: Data;
    /// What one viewer may know of the state.
    type View: Data + Replica;
    /// All that one seat wants done in one round. Its encoding is stored: see [`OldRules`].
    type Orders: Data;
    /// The whole account of one step, secrets included. It never leaves the server.
    type Report: Send;
    /// Something that a viewer saw happen.
    type Event: Data;

    /// Sets up a match for `settings.starting_seats()` seats.
    fn start(settings: &Settings, opening: Opening) -> Self::State;

    /// Whether a stored state is the start of a match between `seats` seats.
    ///
    /// It may come from a stranger's file, and the rules and screens trust whatever passes: no
    /// steps may lead from it to a panic or to an endless match. So that rebalancing breaks no
    /// record, it holds numbers to sane ranges, not to those that [`start`](Self::start) uses.
    fn is_valid_start(state: &Self::State, seats: usize) -> bool;

    /// How long the current round may last.
    fn pace(state: &Self::State) -> Pace;

    /// What the current round wants of `seat`.
    fn role(state: &Self::State, seat: Seat) -> Role;

    /// Accepts or refuses the orders of the seat that has `view`.
    ///
    /// It takes a view so that a refusal cannot give a secret away, and so that clients can ask
    /// first. It must bound the orders' size, since accepted orders are stored. Orders that it
    /// accepts must stay acceptable if other seats withdraw during the round.
    fn check(view: &Self::View, orders: &Self::Orders) -> Result<(), Illegal>;

    /// Plays one round. `orders` has an entry for each seat: checked orders, or `None` from a seat
    /// that need not act or ran out of time, for which the game supplies its own fallback.
    fn resolve(state: &mut Self::State, orders: &[Option<Self::Orders>]) -> Self::Report;

    /// Takes `seats`, none of them already out, out of the match together.
    fn withdraw(state: &mut Self::State, seats: &[Seat]) -> Self::Report;

    /// What `viewer` may know.
    fn view(state: &Self::State, viewer: Viewer) -> Self::View;

    /// What `viewer` saw of the step that `report` describes and that led to `state`.
    fn events(state: &Self::State, report: &Self::Report, viewer: Viewer) -> Vec<Self::Event>;

    /// The view and the events with nothing hidden, for the replay of a finished match. A game
    /// that has no secrets needs only the default.
    fn reveal(
        state: &Self::State,
        report: Option<&Self::Report>,
        viewer: Viewer,
    ) -> (Self::View, Vec<Self::Event>) {
        let events = report.map(|report| Self::events(state, report, viewer));
        (Self::view(state, viewer), events.unwrap_or_default())
    }

    /// Each seat's result, once the match is over.
    fn verdicts(state: &Self::State) -> Option<Vec<Verdict>>;

    /// Each seat's score in a match that is over. A game that keeps none needs only the default.
    fn scores(_: &Self::State) -> Option<Vec<Score>> {
        None
    }

    /// A computer player for one seat. It may be given a match that is already under way.
    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>>;
}

/// Plays one seat, knowing no more than a person in it would.
pub trait Computer<G: Game>: Send {
    /// The orders for the round that `view` shows. Asked only when the seat must act.
    fn orders(&mut self, view: &G::View) -> G::Orders;
}

/// How to read a match that was stored under an earlier [`Info::rules_version`].
///
/// The match is played by today's code, and its record keeps its version and start as it grows. So
/// old and new steps share a record, and must share an encoding: [`Game::Orders`] may gain enum
/// variants at the end, and change in no other way.
pub struct OldRules<G: Game> {
    /// Reads that version's start into today's state, with every newer rule number or switch set so
    /// that the match has the same legal orders, course and [`Outcome`] as it had.
    pub start: fn(&Payload) -> Result<G::State, DecodeError>,
    /// The settings that the next version added, each with the value that describes this one.
    pub settings: &'static [(&'static str, &'static str)],
}

impl<G: Game> OldRules<G> {
    /// Reads a start from before the state had a flag as its first value, with that flag off.
    pub(crate) fn without_first_flag(start: &Payload) -> Result<G::State, DecodeError> {
        Payload([Payload::encode(&false).0, start.0.clone()].concat()).decode()
    }
}

/// What a game needs for [open](Settings::opened) matches, which players join at any time.
///
/// Such a match [starts](Game::start) with no seats, and goes on for as long as anybody is in it.
/// Its [scores](Game::scores) may be asked for before it is over.
pub struct Joining<G: Game> {
    /// The most seats that a match can have.
    pub(crate) most_seats: usize,
    /// Puts a newcomer in a seat: the first that the match lacks, or one that is out. Nothing of an
    /// earlier holder's may pass to them.
    pub(crate) join: fn(&mut G::State, Seat) -> G::Report,
}

/// Plain data that can be stored, sent and compared.
pub trait Data: Clone + Debug + PartialEq + Send + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + Debug + PartialEq + Send + Serialize + DeserializeOwned + 'static> Data for T {}

/// A value that is sent whole once, and then kept up to date by its changes alone.
pub trait Replica {
    /// The difference between two values.
    type Delta: Data;

    /// What turns `self` into `newer`.
    fn delta(&self, newer: &Self) -> Self::Delta;

    /// Catches up by one delta. The delta comes from a peer, so it may not fit.
    fn apply(&mut self, delta: Self::Delta) -> Result<(), DecodeError>;
}

/// What sets one match apart from another with the same settings.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The match's own chance.
    pub dice: Dice,
    /// Who begins, in games that take turns: random at first, and the next seat at each rematch.
    pub first: Seat,
}

/// How long a round may last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Until everyone is ready.
    Untimed,
    /// Until everyone is ready or the time is up. The clock pauses for absent players.
    Clock(Duration),
    /// Exactly this long, whoever is ready or absent.
    Tick(Duration),
}

/// What a round wants of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Orders.
    Acts,
    /// Nothing this round.
    Waits,
    /// Nothing ever again.
    Out,
}

/// Orders that break the rules, with the cause as one sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);
