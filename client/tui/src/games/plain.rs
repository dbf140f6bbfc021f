//! What a game must provide to be played line by line.

use ironwake_shared::game::{Game, Illegal};
use ironwake_shared::{Dice, Seat, Text, Viewer};

/// One game in words. The value holds half-given orders, and is made anew for each round.
pub trait PlainGame: Default + 'static {
    /// The rules.
    type Game: Game;

    /// What can be typed, a line for each thing.
    const HELP: &[&str];

    /// The prompt, such as `fire> `.
    fn prompt(view: &View<Self>) -> &'static str;

    /// What the player needs to be told before the next prompt, if anything.
    fn lead_in(&self, view: &View<Self>) -> Option<String>;

    /// Takes in a line, and returns the round's orders once they are whole. A refused line changes
    /// nothing.
    fn read(
        &mut self,
        view: &View<Self>,
        line: &str,
        dice: &mut Dice,
    ) -> Result<Option<<Self::Game as Game>::Orders>, Illegal>;

    /// The lines for one step's events.
    fn log_lines(
        view: &View<Self>,
        participants: Participants,
        events: &[<Self::Game as Game>::Event],
    ) -> Vec<String>;

    /// All that the player knows, drawn in ASCII.
    fn board(&self, view: &View<Self>, participants: Participants) -> Vec<String>;

    /// Why a match that was played out ended as it did, as one sentence.
    fn explain(view: &View<Self>, participants: Participants) -> String;
}

type View<P> = <<P as PlainGame>::Game as Game>::View;

/// Who is who in a match.
#[derive(Clone, Copy, Debug)]
pub struct Participants<'a> {
    /// Who is reading.
    pub viewer: Viewer,
    /// Each seat's name.
    pub names: &'a [Text],
}

impl<'a> Participants<'a> {
    pub(crate) fn is_viewer(self, seat: Seat) -> bool {
        self.viewer == Viewer::Seat(seat)
    }

    /// `You` or the player's name, to begin a sentence.
    pub(crate) fn subject(self, seat: Seat) -> &'a str {
        if self.is_viewer(seat) { "You" } else { self.name(seat) }
    }

    /// `Your` or `grace's`, to begin a sentence.
    pub(crate) fn possessive(self, seat: Seat) -> String {
        if self.is_viewer(seat) { "Your".to_owned() } else { format!("{}'s", self.name(seat)) }
    }

    /// The name of `seat`, or `?` if there is no such seat.
    pub fn name(self, seat: Seat) -> &'a str {
        self.names.get(seat.index()).map_or("?", |name| name)
    }
}
