//! Games' screens with their types erased, so that the app around them names no game.

use std::time::Duration;

use ironwake_shared::game::{Change, EncodedView, Game, Info, Outcome};
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};
use ironwake_shared::round::Status;
use ironwake_shared::{DecodeError, Dice, Payload, Seat, Text, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::clock::AnimationClock;
use super::review::{KeyRound, key_rounds};
use super::screen::{GameScreen, Opponents, Reaction, Scene};
use super::statistics::{Frame, Statistics};
use crate::input::Input;
use crate::ui::{Hint, Log, LogLine, Theme};
use ironwake_connection::session::ViewReplica;

/// Help, as headings with their paragraphs.
pub(crate) type HelpText = &'static [(&'static str, &'static str)];

type Opened = Result<Box<dyn AnyScreen>, DecodeError>;

/// A game that this client can show.
pub(crate) struct Entry {
    pub(crate) info: Info,
    pub(crate) help: HelpText,
    pub(crate) min_width: u16,
    /// How long a replay rests on each step.
    pub(crate) replay_delay: Duration,
    /// The figures of a match, from replay frames that hide nothing.
    pub(crate) statistics: fn(&CheckedReplay) -> Option<Box<dyn Statistics>>,
    /// The rounds that mattered most to a seat, in a game that has a review.
    pub(crate) key_rounds: fn(&CheckedReplay, Seat) -> Vec<KeyRound>,
    /// A screen for a match in any phase, given the viewer's own orders for its open round.
    pub(crate) open: fn(&Context, &EncodedView, Option<&Payload>, Dice) -> Opened,
}

impl Entry {
    pub(crate) const fn of<S: GameScreen>() -> Self {
        Self {
            info: S::Game::INFO,
            help: S::HELP,
            min_width: S::MIN_WIDTH,
            replay_delay: S::REPLAY_DELAY,
            statistics: gather::<S>,
            key_rounds: key_rounds::<S>,
            open: Typed::<S>::open,
        }
    }
}

/// The part of a [`Scene`] that is the same in every game.
pub(crate) struct Context<'a> {
    pub(crate) viewer: Viewer,
    pub(crate) names: Vec<Text>,
    pub(crate) opponents: Opponents,
    pub(crate) status: &'a Status,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) theme: &'a Theme,
}

impl Context<'_> {
    fn scene<'a, G: Game>(
        &'a self,
        replica: &'a ViewReplica<G>,
        clock: &AnimationClock,
    ) -> Scene<'a, G> {
        let &Self { viewer, ref names, opponents, status, outcome, theme } = self;
        let playhead = clock.playhead();
        Scene { playhead, view: &replica.view, viewer, names, opponents, status, outcome, theme }
    }
}

/// News of a match.
pub(crate) enum Update<'a> {
    /// A step.
    Step { change: &'a Change, new_round: bool },
    /// A step that comes as a whole view, as in a replay.
    View { encoded: &'a EncodedView, new_round: bool },
    /// The view of a round that is still open after a break. Half-given orders are kept.
    Refresh(&'a EncodedView),
}

/// Any [`GameScreen`], together with its view and its log.
pub(crate) trait AnyScreen: Send {
    fn update(&mut self, context: &Context, update: Update) -> Result<(), DecodeError>;
    /// Moves any animation on by `time`.
    fn advance_time(&mut self, time: Duration);
    /// Ends any animation.
    fn skip(&mut self) {
        self.advance_time(Duration::MAX);
    }
    fn is_animating(&self) -> bool;
    fn handle(&mut self, context: &Context, input: &Input) -> Reaction<Payload>;
    fn aims_first(&self, context: &Context, at: Position) -> bool;
    fn take_news(&mut self) -> Vec<String>;
    fn proposal(&self, context: &Context) -> Option<Payload>;
    fn round_interval(&self, context: &Context) -> Option<Duration>;
    /// The title and text of the guided match's card at `index`, once it is due.
    fn tip(&self, index: usize) -> Option<(&'static str, &'static str)>;
    fn is_choosing(&self) -> bool;
    fn play_on(&mut self, context: &Context) -> Option<Payload>;
    fn par(&self) -> Option<u32>;
    fn take_orders(&mut self, context: &Context) -> Option<Payload>;
    fn restore_orders(&mut self, orders: &Payload);
    /// Writes the log anew: up to the first of `views`, then `heading`, then each later step.
    fn recap(&mut self, context: &Context, views: &[EncodedView], heading: LogLine);
    /// Adds lines of the app's own, such as chat, to the log.
    fn note(&mut self, lines: Vec<LogLine>);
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
    replica: ViewReplica<S::Game>,
    log: Log,
    clock: AnimationClock,
}

impl<S: GameScreen> Typed<S> {
    fn open(
        context: &Context,
        encoded: &EncodedView,
        submitted: Option<&Payload>,
        dice: Dice,
    ) -> Opened {
        let (replica, events) = ViewReplica::open(encoded)?;
        let clock = AnimationClock::default();
        let scene = context.scene(&replica, &clock);
        let mut screen = S::new(&scene, submitted.map(Payload::decode).transpose()?, dice);
        screen.restore(&scene, &events);
        let mut log = Log::default();
        log.extend(S::initial_log(&scene, &events));
        Ok(Box::new(Self { screen, replica, log, clock }))
    }
}

impl<S: GameScreen> AnyScreen for Typed<S> {
    fn update(&mut self, context: &Context, update: Update) -> Result<(), DecodeError> {
        let (events, new_round) = match update {
            Update::Step { change, new_round } => (self.replica.advance(change)?, new_round),
            Update::View { encoded, new_round } => {
                let (replica, events) = ViewReplica::open(encoded)?;
                self.replica = replica;
                (events, new_round)
            }
            Update::Refresh(encoded) => {
                if ViewReplica::<S::Game>::open(encoded)?.0.view == self.replica.view {
                    return Ok(());
                }
                return self.update(context, Update::View { encoded, new_round: false });
            }
        };
        if self.clock.is_full() {
            self.skip();
        }
        let scene = context.scene(&self.replica, &self.clock);
        self.screen.advance(&scene, &events, new_round);
        let length = self.screen.animation().filter(|_| context.theme.animated);
        self.clock.play(length.unwrap_or_default(), S::log_lines(&scene, &events));
        self.advance_time(Duration::ZERO);
        Ok(())
    }

    fn advance_time(&mut self, time: Duration) {
        self.log.extend(self.clock.advance_time(time));
    }

    fn is_animating(&self) -> bool {
        self.clock.playhead().is_some()
    }

    fn handle(&mut self, context: &Context, input: &Input) -> Reaction<Payload> {
        match self.screen.handle(&context.scene(&self.replica, &self.clock), input) {
            Reaction::Ignored => Reaction::Ignored,
            Reaction::Handled => Reaction::Handled,
            Reaction::Rewind => {
                self.skip();
                self.clock.play(self.screen.animation().unwrap_or_default(), Vec::new());
                self.advance_time(Duration::ZERO);
                Reaction::Rewind
            }
            Reaction::Refuse(reason) => Reaction::Refuse(reason),
            Reaction::Submit { orders, ready } => {
                Reaction::Submit { orders: Payload::encode(&orders), ready }
            }
        }
    }

    fn aims_first(&self, context: &Context, at: Position) -> bool {
        self.screen.aims_first(&context.scene(&self.replica, &self.clock), at)
    }

    fn take_news(&mut self) -> Vec<String> {
        self.log.take_news()
    }

    fn proposal(&self, context: &Context) -> Option<Payload> {
        let orders = self.screen.proposal(&context.scene(&self.replica, &self.clock))?;
        Some(Payload::encode(&orders))
    }

    fn round_interval(&self, context: &Context) -> Option<Duration> {
        S::round_interval(&context.scene(&self.replica, &self.clock))
    }

    fn tip(&self, index: usize) -> Option<(&'static str, &'static str)> {
        let tip = S::TIPS.get(index).filter(|tip| (tip.is_due)(&self.replica.view))?;
        Some((tip.title, tip.text))
    }

    fn is_choosing(&self) -> bool {
        self.screen.is_choosing()
    }

    fn play_on(&mut self, context: &Context) -> Option<Payload> {
        let orders = self.screen.play_on(&context.scene(&self.replica, &self.clock))?;
        Some(Payload::encode(&orders))
    }

    fn par(&self) -> Option<u32> {
        self.screen.par()
    }

    fn take_orders(&mut self, context: &Context) -> Option<Payload> {
        let orders = self.screen.take_orders(&context.scene(&self.replica, &self.clock))?;
        Some(Payload::encode(&orders))
    }

    fn restore_orders(&mut self, orders: &Payload) {
        if let Ok(orders) = orders.decode() {
            self.screen.restore_orders(orders);
        }
    }

    fn recap(&mut self, context: &Context, views: &[EncodedView], heading: LogLine) {
        let mut steps = views.iter().map_while(|it| ViewReplica::<S::Game>::open(it).ok());
        if let Some((replica, events)) = steps.next() {
            self.log = Log::default();
            self.log.extend(S::initial_log(&context.scene(&replica, &self.clock), &events));
        }
        self.log.extend([heading]);
        for (replica, events) in steps {
            self.log.extend(S::log_lines(&context.scene(&replica, &self.clock), &events));
        }
    }

    fn note(&mut self, lines: Vec<LogLine>) {
        self.log.extend(lines);
    }

    fn draw(&mut self, context: &Context, area: Rect, buf: &mut Buffer) -> Rect {
        self.screen.draw(&context.scene(&self.replica, &self.clock), &self.log, area, buf);
        self.log.area()
    }

    fn result_place(&self) -> Option<Rect> {
        self.screen.result_place()
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.screen.hints(&context.scene(&self.replica, &self.clock))
    }

    fn stage(&self, context: &Context) -> String {
        S::stage(&context.scene(&self.replica, &self.clock))
    }

    fn prompt(&self, context: &Context) -> &'static str {
        S::prompt(&context.scene(&self.replica, &self.clock))
    }

    fn map_number(&self, context: &Context) -> Option<u32> {
        S::map_number(&context.scene(&self.replica, &self.clock))
    }

    fn explain(&self, context: &Context) -> String {
        S::explain(&context.scene(&self.replica, &self.clock))
    }
}

fn gather<S: GameScreen>(checked: &CheckedReplay) -> Option<Box<dyn Statistics>> {
    S::STATISTICS(&mut Playback::new(checked).frames(Perspective::Revealed).map_while(|frame| {
        let (replica, events) = ViewReplica::<S::Game>::open(&frame.encoded).ok()?;
        Some(Frame { view: replica.view, events })
    }))
}
