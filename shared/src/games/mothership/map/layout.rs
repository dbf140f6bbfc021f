//! A starting position as a list of pieces, and how one is drawn in text.

use crate::games::mothership::{Board, Kind, Rules, Site, State};
use crate::world::Health;
use crate::{Dice, Seat, Tile};

/// One thing on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Reef,
    Deep,
    Site(Site, Option<Seat>),
    /// With this HP, unless it is whole.
    Unit(Kind, Seat, Option<i16>),
}

/// Each seat from the first has one Mothership in it.
pub(crate) struct Layout {
    pub(super) board: Board,
    pub(super) pieces: Vec<(Tile, Piece)>,
}

impl Piece {
    /// The same, with its owner changed by `seat`.
    pub(super) fn reseated(self, seat: impl Fn(Seat) -> Seat) -> Self {
        match self {
            Self::Site(site, owner) => Self::Site(site, owner.map(seat)),
            Self::Unit(kind, owner, hp) => Self::Unit(kind, seat(owner), hp),
            Self::Reef | Self::Deep => self,
        }
    }

    fn parse(word: &str) -> Option<Self> {
        let (letter, rest) = word.split_at_checked(1)?;
        let owner = Seat(letter.chars().all(char::is_lowercase).into());
        let site = |site| Self::Site(site, (rest == "!").then_some(owner));
        Some(match &*letter.to_uppercase() {
            "#" => Self::Reef,
            "~" => Self::Deep,
            "I" => site(Site::Island),
            "Y" => site(Site::Shipyard),
            initial => {
                let kind = Kind::ALL.into_iter().find(|kind| kind.name().starts_with(initial))?;
                Self::Unit(kind, owner, rest.parse().ok())
            }
        })
    }
}

impl Layout {
    /// Reads a word for each tile: `.` water, `#` reef, `~` deep, `I` Island, `Y` Shipyard, or a
    /// unit's initial with any HP. Capitals are the first seat's, a place is owned only with `!`,
    /// and `+` puts two things on one tile.
    pub(crate) fn parse(drawing: &str) -> Self {
        let rows = Vec::from_iter(drawing.trim().lines().map(str::split_whitespace));
        let width = rows.first().cloned().map_or(0, Iterator::count);
        let board = Board { width: width as u8, height: rows.len() as u8 };
        let words = board.tiles().zip(rows.into_iter().flatten());
        let parts = words.flat_map(|(tile, word)| word.split('+').map(move |part| (tile, part)));
        Self {
            board,
            pieces: parts.filter_map(|(tile, it)| Some((tile, Piece::parse(it)?))).collect(),
        }
    }

    /// The same with the starts dealt at random.
    pub(super) fn dealt(mut self, dice: &mut Dice) -> Self {
        let mut seats = Vec::from_iter(Seat::all(self.starts().len()));
        dice.shuffle(&mut seats);
        self.pieces.iter_mut().for_each(|(_, it)| *it = it.reseated(|seat| seats[seat.index()]));
        self
    }

    pub(crate) fn start(self, rules: Rules, credits: u32) -> State {
        let mut state = State::open_sea(self.board, rules, &self.starts());
        state.sides.iter_mut().for_each(|side| side.player.credits = credits);
        for (at, piece) in self.pieces {
            match piece {
                Piece::Reef => _ = state.terrain.reefs.insert(at),
                Piece::Deep => _ = state.terrain.deeps.insert(at),
                Piece::Site(site, owner) => _ = state.place(site, at, owner),
                Piece::Unit(kind, owner, hp) => {
                    let unit = state.sea.unit_at(at).or_else(|| state.launch(owner, kind, at));
                    if let Some((unit, hp)) = unit.zip(hp) {
                        state.sea.set(unit.id, Health { hp, max: unit.hp });
                    }
                }
            }
        }
        state
    }

    /// Each seat's Mothership's tile, in order.
    pub(super) fn starts(&self) -> Vec<Tile> {
        let start = |seat| {
            let is_own =
                |piece| matches!(piece, Piece::Unit(Kind::Mothership, it, _) if it == seat);
            self.pieces.iter().find(|it| is_own(it.1)).map(|it| it.0)
        };
        (0..).map(Seat).map_while(start).collect()
    }
}
