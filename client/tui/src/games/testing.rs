//! A stand-in for the app around a game's screen.

use std::time::Duration;

use ironwake_shared::game::{Game, Opening, Settings};
use ironwake_shared::round::{Activity, Clock, SeatStatus, Status};
use ironwake_shared::{Dice, Seat, Text, Viewer};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::{Event, GameScreen, Opponents, Orders, Reaction, Scene};
use crate::input::{Input, Key};
use crate::ui::{Depth, Log, Theme};

pub(super) const COLOUR: Theme = Theme::new(Depth::TrueColour, false);
pub(super) const PLAIN: Theme = Theme::new(Depth::Mono, true);

/// Owns what a [`Scene`] borrows.
pub(super) struct TestApp<G: Game> {
    pub(super) view: G::View,
    pub(super) viewer: Viewer,
    pub(super) names: Vec<Text>,
    pub(super) opponents: Opponents,
    pub(super) status: Status,
    pub(super) theme: Theme,
    pub(super) playhead: Option<Duration>,
}

impl<G: Game> TestApp<G> {
    /// Everyone is planning, and the first six seats have names.
    pub(super) fn of(state: &G::State, viewer: Viewer, seats: usize, theme: Theme) -> Self {
        let names = ["ada", "grace", "alan", "edsger", "barbara", "ken"].map(Text::new);
        let planning = SeatStatus { activity: Activity::Planning, held_secs: None };
        let status = Status { round: 1, clock: Clock::Off, seats: vec![planning; seats] };
        let (view, names) = (G::view(state, viewer), names.into_iter().take(seats).collect());
        Self { view, viewer, names, opponents: Opponents::Others, status, theme, playhead: None }
    }

    pub(super) fn scene(&self) -> Scene<'_, G> {
        let Self { ref view, viewer, ref names, opponents, ref status, ref theme, playhead } =
            *self;
        Scene { view, viewer, names, opponents, status, outcome: None, theme, playhead }
    }

    /// The characters that `screen` draws, a line for each row.
    pub(super) fn text(
        &self,
        screen: &mut impl GameScreen<Game = G>,
        log: &Log,
        area: Rect,
    ) -> String {
        let mut buf = Buffer::empty(area);
        screen.draw(&self.scene(), log, area, &mut buf);
        let rows = buf.content.chunks(area.width.into());
        rows.map(|row| row.iter().map(Cell::symbol).collect::<String>() + "\n").collect()
    }
}

/// The start of a match with these settings, in which the first seat begins.
pub(super) fn start<G: Game>(choices: &[(&str, &str)], seed: u64) -> G::State {
    let settings = Settings::chosen(&G::INFO, choices.iter().copied()).unwrap();
    G::start(&settings, Opening { dice: Dice::new(seed), first: Seat(0) })
}

/// A match on the real rules, with its screen.
pub(super) struct TestMatch<S: GameScreen> {
    pub(super) state: <S::Game as Game>::State,
    pub(super) app: TestApp<S::Game>,
    pub(super) screen: S,
    pub(super) log: Log,
    /// The latest orders that the screen submitted.
    pub(super) sent: Option<Orders<S>>,
}

impl<G: Game, S: GameScreen<Game = G>> TestMatch<S> {
    pub(super) fn of(state: G::State, viewer: Viewer, seats: usize, theme: Theme) -> Self {
        let app = TestApp::of(&state, viewer, seats, theme);
        let screen = S::new(&app.scene(), None, Dice::new(0));
        Self { state, app, screen, log: Log::default(), sent: None }
    }

    /// Makes the screen anew, as a client does that finds `submitted` on the server.
    pub(super) fn reopen(&mut self, submitted: Option<G::Orders>) {
        self.screen = S::new(&self.app.scene(), submitted, Dice::new(0));
    }

    /// Whatever the screen submits must be legal.
    pub(super) fn input(&mut self, input: Input) -> Reaction<G::Orders> {
        let reaction = self.screen.handle(&self.app.scene(), &input);
        if let Reaction::Submit { orders, ready } = &reaction {
            assert_eq!(G::check(&self.app.view, orders), Ok(()));
            self.sent = Some(orders.clone());
            let activity = if *ready { Activity::Ready } else { Activity::Planning };
            self.app.status.seats[0].activity = activity;
        }
        reaction
    }

    pub(super) fn key(&mut self, key: Key) -> Reaction<G::Orders> {
        self.input(Input::Key(key))
    }

    /// Every one of `keys` must mean something to the screen.
    pub(super) fn press(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            assert!(!matches!(self.key(key), Reaction::Ignored), "{key:?}");
        }
        self
    }

    pub(super) fn take_orders(&mut self) -> Option<G::Orders> {
        let orders = self.screen.take_orders(&self.app.scene());
        orders.inspect(|orders| G::check(&self.app.view, orders).unwrap())
    }

    /// Plays a round, and returns the events that the screen was given.
    pub(super) fn resolve(&mut self, orders: &[Option<G::Orders>]) -> Vec<Event<S>> {
        let report = G::resolve(&mut self.state, orders);
        let events = G::events(&self.state, &report, self.app.viewer);
        self.app.view = G::view(&self.state, self.app.viewer);
        self.app.status.seats[0].activity = Activity::Planning;
        self.screen.advance(&self.app.scene(), &events, true);
        events
    }

    /// The screen in the smallest window.
    pub(super) fn picture(&mut self) -> String {
        self.picture_at(80, 22)
    }

    pub(super) fn picture_at(&mut self, width: u16, height: u16) -> String {
        self.app.text(&mut self.screen, &self.log, Rect::new(0, 0, width, height))
    }
}
