//! Games' screens with their types erased, so that the frame around them names no game.

use std::time::Duration;

use ironwake_shared::game::{Change, EncodedView, Game, Info, Outcome};
use ironwake_shared::replay::CheckedReplay;
use ironwake_shared::round::Status;
use ironwake_shared::{DecodeError, Dice, Payload, Text, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::reel::Reel;
use super::screen::{Company, GameScreen, Reaction, Scene};
use super::statistics::{self, Statistics};
use crate::input::Input;
use crate::ui::{Hint, Log, LogLine, Theme};
use ironwake_connection::session::ViewReplica;

/// Help text, as headings with their paragraphs.
pub(crate) type Chapter = &'static [(&'static str, &'static str)];

type Opened = Result<Box<dyn AnyScreen>, DecodeError>;

/// A game that this client can show.
pub(crate) struct Entry {
    pub(crate) info: Info,
    pub(crate) help: Chapter,
    /// How long a replay rests on each step.
    pub(crate) dwell: Duration,
    /// The figures of a match, from stills that hide nothing.
    pub(crate) statistics: fn(&CheckedReplay) -> Option<Box<dyn Statistics>>,
    open: fn(&Context, &EncodedView, Option<&Payload>, Dice) -> Opened,
}

impl Entry {
    pub(crate) const fn of<S: GameScreen>() -> Self {
        Self {
            info: S::Game::INFO,
            help: S::HELP,
            dwell: S::DWELL,
            statistics: statistics::gather::<S>,
            open: Typed::<S>::open,
        }
    }

    /// A screen for a match in any phase, given the viewer's own orders for its open round.
    pub(crate) fn open(
        &self,
        context: &Context,
        encoded: &EncodedView,
        submitted: Option<&Payload>,
        dice: Dice,
    ) -> Opened {
        (self.open)(context, encoded, submitted, dice)
    }
}

/// The part of a [`Scene`] that is the same in every game.
pub(crate) struct Context<'a> {
    pub(crate) viewer: Viewer,
    pub(crate) names: Vec<Text>,
    pub(crate) company: Company,
    pub(crate) status: &'a Status,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) theme: &'a Theme,
}

impl Context<'_> {
    fn scene<'a, G: Game>(&'a self, picture: &'a ViewReplica<G>, reel: &Reel) -> Scene<'a, G> {
        let &Self { viewer, ref names, company, status, outcome, theme } = self;
        let playhead = reel.playhead();
        Scene { playhead, view: &picture.view, viewer, names, company, status, outcome, theme }
    }
}

/// Any [`GameScreen`], together with its view and its log.
pub(crate) trait AnyScreen: Send {
    /// Takes in a step of the match.
    fn advance(
        &mut self,
        context: &Context,
        change: &Change,
        new_round: bool,
    ) -> Result<(), DecodeError>;
    /// Takes in the view of a round that is still open after a break, keeping half-given orders.
    fn refresh(&mut self, context: &Context, encoded: &EncodedView) -> Result<(), DecodeError>;
    /// Takes in a step that comes as a whole view, as in a replay.
    fn show(
        &mut self,
        context: &Context,
        encoded: &EncodedView,
        new_round: bool,
    ) -> Result<(), DecodeError>;
    /// Moves any animation on by `time`.
    fn pass(&mut self, time: Duration);
    /// Ends any animation.
    fn skip(&mut self) {
        self.pass(Duration::MAX);
    }
    fn is_animating(&self) -> bool;
    fn handle(&mut self, context: &Context, input: &Input) -> Reaction<Payload>;
    fn proposal(&self, context: &Context) -> Option<Payload>;
    fn beat(&self, context: &Context) -> Option<Duration>;
    fn dispatch(&mut self, context: &Context) -> Option<Payload>;
    fn take_back(&mut self, orders: &Payload);
    /// Adds a line of the frame's own, such as chat, to the log.
    fn note(&mut self, line: LogLine);
    /// Draws the game, and returns the place of its log.
    fn draw(&mut self, context: &Context, area: Rect, buf: &mut Buffer) -> Rect;
    fn result_place(&self) -> Option<Rect>;
    fn hints(&self, context: &Context) -> Vec<Hint>;
    fn stage(&self, context: &Context) -> String;
    fn prompt(&self, context: &Context) -> &'static str;
    fn explain(&self, context: &Context) -> String;
    fn map_number(&self, context: &Context) -> Option<u32>;
}

struct Typed<S: GameScreen> {
    screen: S,
    picture: ViewReplica<S::Game>,
    log: Log,
    reel: Reel,
}

impl<S: GameScreen> Typed<S> {
    fn open(
        context: &Context,
        encoded: &EncodedView,
        submitted: Option<&Payload>,
        dice: Dice,
    ) -> Opened {
        let (picture, events) = ViewReplica::open(encoded)?;
        let reel = Reel::default();
        let scene = context.scene(&picture, &reel);
        let mut screen = S::new(&scene, submitted.map(Payload::decode).transpose()?, dice);
        screen.recall(&scene, &events);
        let mut log = Log::default();
        log.extend(S::recap(&scene, &events));
        Ok(Box::new(Self { screen, picture, log, reel }))
    }

    fn take_in(&mut self, context: &Context, events: &[<S::Game as Game>::Event], new_round: bool) {
        if self.reel.is_full() {
            self.skip();
        }
        let scene = context.scene(&self.picture, &self.reel);
        self.screen.advance(&scene, events, new_round);
        let length = self.screen.animation().filter(|_| context.theme.animated);
        self.reel.play(length.unwrap_or_default(), S::narrate(&scene, events));
        self.pass(Duration::ZERO);
    }
}

impl<S: GameScreen> AnyScreen for Typed<S> {
    fn advance(
        &mut self,
        context: &Context,
        change: &Change,
        new_round: bool,
    ) -> Result<(), DecodeError> {
        let events = self.picture.advance(change)?;
        self.take_in(context, &events, new_round);
        Ok(())
    }

    fn refresh(&mut self, context: &Context, encoded: &EncodedView) -> Result<(), DecodeError> {
        let (picture, events) = ViewReplica::<S::Game>::open(encoded)?;
        if picture.view != self.picture.view {
            self.picture = picture;
            self.take_in(context, &events, false);
        }
        Ok(())
    }

    fn show(
        &mut self,
        context: &Context,
        encoded: &EncodedView,
        new_round: bool,
    ) -> Result<(), DecodeError> {
        let (picture, events) = ViewReplica::open(encoded)?;
        self.picture = picture;
        self.take_in(context, &events, new_round);
        Ok(())
    }

    fn pass(&mut self, time: Duration) {
        self.log.extend(self.reel.pass(time));
    }

    fn is_animating(&self) -> bool {
        self.reel.playhead().is_some()
    }

    fn handle(&mut self, context: &Context, input: &Input) -> Reaction<Payload> {
        match self.screen.handle(&context.scene(&self.picture, &self.reel), input) {
            Reaction::Ignored => Reaction::Ignored,
            Reaction::Handled => Reaction::Handled,
            Reaction::Rewind => {
                self.skip();
                self.reel.play(self.screen.animation().unwrap_or_default(), Vec::new());
                self.pass(Duration::ZERO);
                Reaction::Rewind
            }
            Reaction::Refuse(reason) => Reaction::Refuse(reason),
            Reaction::Submit { orders, ready } => {
                Reaction::Submit { orders: Payload::encode(&orders), ready }
            }
        }
    }

    fn proposal(&self, context: &Context) -> Option<Payload> {
        self.screen
            .proposal(&context.scene(&self.picture, &self.reel))
            .map(|orders| Payload::encode(&orders))
    }

    fn beat(&self, context: &Context) -> Option<Duration> {
        S::beat(&context.scene(&self.picture, &self.reel))
    }

    fn dispatch(&mut self, context: &Context) -> Option<Payload> {
        let orders = self.screen.dispatch(&context.scene(&self.picture, &self.reel))?;
        Some(Payload::encode(&orders))
    }

    fn take_back(&mut self, orders: &Payload) {
        if let Ok(orders) = orders.decode() {
            self.screen.take_back(orders);
        }
    }

    fn note(&mut self, line: LogLine) {
        self.log.extend([line]);
    }

    fn draw(&mut self, context: &Context, area: Rect, buf: &mut Buffer) -> Rect {
        self.screen.draw(&context.scene(&self.picture, &self.reel), &self.log, area, buf);
        self.log.area()
    }

    fn result_place(&self) -> Option<Rect> {
        self.screen.result_place()
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.screen.hints(&context.scene(&self.picture, &self.reel))
    }

    fn stage(&self, context: &Context) -> String {
        S::stage(&context.scene(&self.picture, &self.reel))
    }

    fn prompt(&self, context: &Context) -> &'static str {
        S::prompt(&context.scene(&self.picture, &self.reel))
    }

    fn map_number(&self, context: &Context) -> Option<u32> {
        S::map_number(&context.scene(&self.picture, &self.reel))
    }

    fn explain(&self, context: &Context) -> String {
        S::explain(&context.scene(&self.picture, &self.reel))
    }
}
