//! The whole of a match, and the share of it that each viewer gets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::components::{deposit_id, wall_id};
use super::{Barrier, Biome, Components, Deposit, Finish, Kind, Rules, Sea, Side, Situation, View};
use crate::Tile;
use crate::world::{Element, Health, Id};

/// What the west begins with, in the order of their numbers.
const OPENING: [(Kind, Tile); 3] = [
    (Kind::Hub, Tile::new(2, 8)),
    (Kind::Fisher, Tile::new(4, 8)),
    (Kind::Excavator, Tile::new(4, 9)),
];

/// A match of Out Fish The Sea, standing orders included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) clock: Option<Duration>,
    pub(super) round: u16,
    pub(super) counts: [Counts; 2],
    pub(super) sea: Sea,
    pub(super) finish: Option<Finish>,
}

/// How many things a side has made, from which the next gets its id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Counts {
    units: u16,
    walls: u16,
}

impl State {
    /// The first round of an untimed match.
    pub fn new(rules: Rules) -> Self {
        let (counts, sea) = Default::default();
        let mut state = Self { rules, clock: None, round: 1, counts, sea, finish: None };
        for side in Side::BOTH {
            for (kind, at) in OPENING {
                state.launch(side, kind, side.orient_area(state.rules.units[kind].size.at(at)).at);
            }
            state.sea.set(side.hub(), state.rules.starting_goods);
            for &Biome { resource, area, stock, regrows } in &state.rules.biomes {
                let deposit = Some(Deposit { resource, stock, max: stock, regrows });
                for at in area.tiles().map(|tile| side.orient(tile)) {
                    let parts = Components { deposit, ..Components::default() };
                    state.sea.insert(Element::new(deposit_id(at), None, at, parts));
                }
            }
        }
        state
    }

    /// Puts a new unit on the map, free of charge. The caller sees that it has room.
    pub fn launch(&mut self, side: Side, kind: Kind, at: Tile) -> Id {
        let launched = &mut self.counts[side.index()].units;
        self.sea.add_unit(side.seat(), launched, at, self.rules.components(kind))
    }

    /// Puts a new wall on the map, free of charge. The caller sees that it has room.
    pub(super) fn raise_wall(&mut self, side: Side, at: Tile) -> Id {
        let built = &mut self.counts[side.index()].walls;
        let id = wall_id(side, *built);
        *built = built.saturating_add(1);
        let (barrier, health) = (Some(Barrier), Some(Health::full(self.rules.walls.hp)));
        let parts = Components { barrier, health, ..Components::default() };
        self.sea.insert(Element::new(id, Some(side.seat()), at, parts));
        id
    }

    pub(super) fn situation(&self) -> Situation<'_> {
        Situation::new(&self.rules, &self.sea)
    }

    /// The match with the secrets of those sides that `is_shown` picks.
    pub(super) fn view(&self, side: Option<Side>, is_shown: impl Fn(Side) -> bool) -> View {
        let mut sea = self.sea.clone();
        for element in sea.active_mut() {
            if !element.owner.and_then(Side::of).is_some_and(&is_shown) {
                (element.components.order, element.components.setback) = (None, None);
            }
        }
        View { side, round: self.round, rules: self.rules.clone(), sea, finish: self.finish }
    }
}
