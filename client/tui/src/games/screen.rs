//! What a game must provide for the client to show it.

use std::time::Duration;

use ironwake_shared::game::{Game, Outcome};
use ironwake_shared::protocol::Occupant;
use ironwake_shared::round::{Activity, Status};
use ironwake_shared::{Dice, Seat, Text, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Collect;
use super::plain::Participants;
use super::review::Reviewer;
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine, Theme, WIDE};

/// One game's battle screen: a cursor, half-given orders, and how to draw a view.
///
/// The app around it owns the top line (round, players, clock, link), the bottom line (hints and
/// refusals), help, the menu and the result. It keeps `?`, `t` and Ctrl-C for itself,
/// and `r` in a solo game.
pub(crate) trait GameScreen: Send + Sized + 'static {
    type Game: Game;

    /// The rules and keys for the help screen, as headings with their paragraphs. A paragraph is
    /// wrapped to fit, unless its lines start with a space, as a table's do.
    const HELP: &[(&str, &str)];

    /// The cards of the game's guided match, in order, unless its screen does the guiding.
    const TIPS: &[Tip<Self::Game>] = &[];

    /// How long a replay at its lowest speed rests on a step, after any animation.
    const REPLAY_DELAY: Duration = Duration::from_millis(800);

    /// The fewest columns in which the screen can be drawn.
    const MIN_WIDTH: u16 = WIDE;

    const STATISTICS: Collect<Self::Game> = |_| None;

    /// How the replay viewer finds the key rounds, in a game that has a review.
    const REVIEWER: Option<Reviewer<Self::Game>> = None;

    /// A screen for a match in any phase. `submitted` is what the server holds for this round.
    fn new(scene: &Scene<Self::Game>, submitted: Option<Orders<Self>>, dice: Dice) -> Self;

    /// Orders that a new screen already shows, and which should therefore count at the deadline.
    fn proposal(&self, _scene: &Scene<Self::Game>) -> Option<Orders<Self>> {
        None
    }

    /// For a game whose rounds advance automatically: how long after a round opens the app sends
    /// what [`take_orders`](Self::take_orders) gives it, as ready. Under a fixed tick that may be zero.
    ///
    /// The app then neither calls the player to act nor counts down. Against computers with no
    /// clock it offers a pause and other speeds, on Space, `+` and `-` if the screen ignores them.
    fn round_interval(_scene: &Scene<Self::Game>) -> Option<Duration> {
        None
    }

    /// Whether the player is reading a list, for which rounds against the computer should wait.
    fn is_choosing(&self) -> bool {
        false
    }

    /// Orders that end the open round at once, if the player has asked to play on.
    fn play_on(&mut self, _scene: &Scene<Self::Game>) -> Option<Orders<Self>> {
        None
    }

    /// Gives up the orders for the open round, if there are any. Those given later wait for the
    /// next round.
    fn take_orders(&mut self, _scene: &Scene<Self::Game>) -> Option<Orders<Self>> {
        None
    }

    /// Takes back orders that missed their round.
    fn restore_orders(&mut self, _orders: Orders<Self>) {}

    /// Takes in the latest step before the screen was made, which the view already reflects.
    fn restore(&mut self, _scene: &Scene<Self::Game>, _events: &[Event<Self>]) {}

    /// Takes in a step that has just been applied to the view. `new_round` is false when players
    /// only left, in which case half-given orders should stand.
    fn advance(&mut self, scene: &Scene<Self::Game>, events: &[Event<Self>], new_round: bool);

    /// The length of the animation that shows the latest step, asked after each
    /// [`advance`](Self::advance). The app plays it through [`Scene::playhead`], and keeps the
    /// step's log lines and the result back until it ends. Any key or click ends it, and is then
    /// handled as usual.
    ///
    /// If the scene given to `advance` has a playhead, an earlier step is still on show and the
    /// playhead runs on: the new step goes after that one, and the length covers both.
    fn animation(&self) -> Option<Duration> {
        None
    }

    /// The log's lines for one step's events.
    fn log_lines(scene: &Scene<Self::Game>, events: &[Event<Self>]) -> Vec<LogLine>;

    /// The log of a newly opened screen, given the events of its latest step.
    fn initial_log(scene: &Scene<Self::Game>, events: &[Event<Self>]) -> Vec<LogLine> {
        Self::log_lines(scene, events)
    }

    /// Acts on a key or the mouse. Positions are those of the latest [`draw`](Self::draw).
    fn handle(&mut self, scene: &Scene<Self::Game>, input: &Input) -> Reaction<Orders<Self>>;

    /// Whether a tap at `at` should only point there, so that it takes a second to act.
    fn aims_first(&self, _scene: &Scene<Self::Game>, _at: Position) -> bool {
        false
    }

    /// Draws into `area`, which has at least [`MIN_WIDTH`](Self::MIN_WIDTH) columns and 22 rows.
    fn draw(&mut self, scene: &Scene<Self::Game>, log: &Log, area: Rect, buf: &mut Buffer);

    /// Where the latest [`draw`](Self::draw) would have the result, in a game whose bottom rows must stay
    /// in sight. It is at least 39x11.
    fn result_place(&self) -> Option<Rect> {
        None
    }

    /// The keys that work now, the most useful first.
    fn hints(&self, scene: &Scene<Self::Game>) -> Vec<Hint>;

    /// The top line's name for this stage of the match, such as `round 9`.
    fn stage(scene: &Scene<Self::Game>) -> String;

    /// The top line's call to act, such as `YOUR SHOT`.
    fn prompt(_scene: &Scene<Self::Game>) -> &'static str {
        "YOUR ORDERS"
    }

    /// Why a match that was played out ended as it did, as one sentence.
    fn explain(scene: &Scene<Self::Game>) -> String;

    /// What a good player would have scored in a solo game that is over.
    fn par(&self) -> Option<u32> {
        None
    }

    /// The number that brings this match's map back, in a game with a setting for one.
    fn map_number(_scene: &Scene<Self::Game>) -> Option<u32> {
        None
    }
}

/// A card of a guided match.
pub(crate) struct Tip<G: Game> {
    pub(crate) is_due: fn(&G::View) -> bool,
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
}

pub(crate) type Orders<S> = <<S as GameScreen>::Game as Game>::Orders;
pub(crate) type Event<S> = <<S as GameScreen>::Game as Game>::Event;

/// All that a game's screen may know about the match.
pub(crate) struct Scene<'a, G: Game> {
    pub(crate) view: &'a G::View,
    pub(crate) viewer: Viewer,
    /// Each seat's name.
    pub(crate) names: &'a [Text],
    pub(crate) opponents: Opponents,
    /// The viewer's own entry already reflects orders that are still on their way.
    pub(crate) status: &'a Status,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) theme: &'a Theme,
    /// How far the [animation](GameScreen::animation) has got, while it runs. The view is already
    /// that of its end.
    pub(crate) playhead: Option<Duration>,
}

impl<G: Game> Scene<'_, G> {
    pub(crate) fn participants(&self) -> Participants<'_> {
        Participants { viewer: self.viewer, names: self.names }
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.participants().name(seat)
    }

    pub(crate) fn is_viewer(&self, seat: Seat) -> bool {
        self.participants().is_viewer(seat)
    }

    pub(crate) fn subject(&self, seat: Seat) -> &str {
        self.participants().subject(seat)
    }

    pub(crate) fn possessive(&self, seat: Seat) -> String {
        self.participants().possessive(seat)
    }

    /// Whether the viewer may give or change orders in this round.
    pub(crate) fn can_order(&self) -> bool {
        self.outcome.is_none() && matches!(self.activity(), Activity::Planning | Activity::Ready)
    }

    /// Where the viewer stands in this round. A spectator is always waiting.
    pub(crate) fn activity(&self) -> Activity {
        self.viewer.seat().map_or(Activity::Waiting, |seat| self.status.activity(seat))
    }
}

/// Whom the viewer is up against, which decides whether a game may help them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponents {
    /// The viewer plays, and every other seat is a computer player's.
    Computers,
    /// Another person or a bot has or had a seat, or the viewer only watches.
    Others,
}

impl Opponents {
    pub(crate) fn of(viewer: Viewer, seats: &[Occupant]) -> Self {
        let is_computer = |occupant| matches!(occupant, &Occupant::Computer { .. });
        let rest = seats.iter().enumerate().filter(|&(_, occupant)| !is_computer(occupant));
        match viewer.seat() {
            Some(own) if rest.map(|(seat, _)| seat).eq([own.index()]) => Self::Computers,
            _ => Self::Others,
        }
    }
}

/// What came of an input.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reaction<O> {
    /// It means nothing here, so the app may use it; Esc then opens the menu.
    Ignored,
    /// The screen changed.
    Handled,
    /// Send these orders in place of any before them. Those not `ready` count at the deadline.
    Submit { orders: O, ready: bool },
    /// It cannot be done, for this reason.
    Refuse(String),
    /// Play the latest animation again, even if the player has turned animations off.
    Rewind,
}

/// The arrow that one of `hjkl` stands for, or else `key` itself.
pub(super) fn vi_arrow(key: Key) -> Key {
    match key {
        Key::Char('h') => Key::Left,
        Key::Char('j') => Key::Down,
        Key::Char('k') => Key::Up,
        Key::Char('l') => Key::Right,
        other => other,
    }
}
#[cfg(test)]
mod tests {
    use ironwake_shared::game::Level;

    use super::*;

    #[test]
    fn only_a_player_alone_with_computers_has_them_as_opponents() {
        let computer = || Occupant::Computer { name: "c".into(), level: Level::Easy };
        let player =
            || Occupant::Player { name: "p".into(), here: true, rematch: false, bot: false };
        let own = Viewer::Seat(Seat(1));
        let alone = [computer(), player(), computer()];
        assert_eq!(Opponents::of(own, &alone), Opponents::Computers);
        assert_eq!(Opponents::of(Viewer::Spectator, &alone), Opponents::Others);
        assert_eq!(Opponents::of(own, &[]), Opponents::Others);
        for other in [player(), Occupant::Gone { name: "g".into() }, Occupant::Empty] {
            assert_eq!(Opponents::of(own, &[computer(), player(), other]), Opponents::Others);
        }
    }
}
