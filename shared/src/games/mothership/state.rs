//! The whole of a match, and the share of it that each viewer gets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::TileOrder;
use super::map::Layout;
use super::{
    Board, Build, Builder, FOG, Finish, Kind, Parts, Player, Rules, Sea, Sight, Site, Unit, View,
};
use crate::game::Settings;
use crate::world::{Element, Id};
use crate::{Dice, Seat, Tile};

const STARTING_CREDITS: u32 = 9;
/// Above every seat's block of unit ids.
pub(super) const FIRST_RESOURCE_ID: u32 = 9000;

/// A match of Mothership, secrets included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) board: Board,
    pub(super) rules: Rules,
    pub(super) clock: Option<Duration>,
    pub(super) round: u16,
    pub(super) commands: Vec<Command>,
    pub(super) sea: Sea,
    pub(super) finish: Option<Finish>,
    pub(super) lesson: bool,
}

/// All that belongs to one seat and is not on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Command {
    pub(super) player: Player,
    pub(super) queue: Vec<Build>,
    /// How many units the seat has had, which is also the number of its next.
    pub(super) launched: u16,
}

impl State {
    pub(super) fn generate(settings: &Settings, dice: &mut Dice) -> Self {
        let layout = Layout::for_players(settings.players());
        let map = layout.generate(dice);
        let rules = Rules::standard(layout.storm_begins, settings.flag(FOG.key));
        let mut state = Self::open_sea(layout.board, rules, &map.starts);
        state.clock = settings.clock();
        for (site, at) in map.resources {
            state.place(site, at, None);
        }
        state
    }

    /// The first round, with a Mothership on each start and nothing else.
    pub(super) fn open_sea(board: Board, rules: Rules, starts: &[Tile]) -> Self {
        let command = |&start| Command {
            player: Player { start, credits: STARTING_CREDITS, afloat: true },
            queue: Vec::new(),
            launched: 0,
        };
        let commands = starts.iter().map(command).collect();
        let sea = Sea::default();
        let mut state = Self {
            board,
            rules,
            clock: None,
            round: 1,
            commands,
            sea,
            finish: None,
            lesson: false,
        };
        for (seat, &start) in Seat::all(starts.len()).zip(starts) {
            state.launch(seat, Kind::Mothership, start);
        }
        state
    }

    pub(super) fn place(&mut self, site: Site, at: Tile, owner: Option<Seat>) -> Id {
        let id = Id(FIRST_RESOURCE_ID + self.sea.resources().count() as u32);
        let builder = (site == Site::Shipyard).then_some(Builder::Slipway);
        let parts = Parts { site: Some(site), builder, ..Parts::default() };
        self.sea.insert(Element::new(id, owner, at, parts));
        id
    }

    /// Puts a new unit on the board, unless there is no such seat.
    pub(super) fn launch(&mut self, owner: Seat, kind: Kind, at: Tile) -> Option<Unit> {
        let launched = &mut self.commands.get_mut(owner.index())?.launched;
        let id = Id::of_unit(owner, *launched);
        *launched = launched.saturating_add(1);
        self.sea.insert(Element::new(id, Some(owner), at, self.rules.components(kind)));
        self.sea.unit(id)
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.commands.len())
    }

    pub(super) fn is_afloat(&self, seat: Seat) -> bool {
        self.commands.get(seat.index()).is_some_and(|command| command.player.afloat)
    }

    pub(super) fn afloat(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.is_afloat(seat)).collect()
    }

    pub(super) fn tile_order(&self, seat: Seat) -> TileOrder {
        let start = self.commands.get(seat.index()).map(|command| command.player.start);
        self.board.tile_order(start.unwrap_or_default())
    }

    /// Fog lifts when the match ends.
    pub(super) fn sight(&self, seat: Option<Seat>) -> Sight {
        let radius = self.rules.sight.filter(|_| self.finish.is_none());
        Sight::of(&self.sea, &self.players(), radius, seat)
    }

    fn players(&self) -> Vec<Player> {
        self.commands.iter().map(|command| command.player).collect()
    }

    pub(super) fn view(&self, seat: Option<Seat>) -> View {
        let sight = self.sight(seat);
        let seen = |e: &&Element<Parts>| e.components.site.is_some() || sight.covers(e.at);
        let censor = |element: &Element<Parts>| {
            let mut element = element.clone();
            element.components.order.take_if(|_| element.owner != seat);
            element
        };
        let command = seat.and_then(|seat| self.commands.get(seat.index()));
        View {
            seat,
            round: self.round,
            board: self.board,
            rules: self.rules.clone(),
            players: self.players(),
            sea: self.sea.iter().filter(seen).map(censor).collect(),
            queue: command.map(|command| command.queue.clone()).unwrap_or_default(),
            finish: self.finish.clone(),
            lesson: self.lesson,
        }
    }
}
