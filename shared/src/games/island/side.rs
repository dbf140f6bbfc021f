//! One player's island and score, and what a turn does to them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Event, Island, LAST_TURN, Orders, Rules};
use crate::{Seat, Tile, game};

/// One player's part of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// Whether they still play.
    pub fate: Fate,
    /// How many of their cells are dry.
    pub dry: u16,
    /// What they have achieved so far, with the open turn's income already collected.
    pub score: Score,
    /// Their island, unless it is a secret.
    pub land: Option<Land>,
}

/// What has become of an island.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It has survived every turn so far.
    Standing,
    /// Too few cells stayed dry.
    Sunk,
    /// It survived the last turn of all.
    Lasted,
    /// Its player left the match.
    Left,
}

/// How well an island did. Scores rank by their fields, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// Turns survived.
    pub turns: u16,
    /// All the income so far.
    pub collected: u32,
    /// What is left to spend.
    pub stock: u32,
}

impl From<Score> for game::Score {
    fn from(Score { turns, collected, stock }: Score) -> Self {
        Self { points: turns.into(), tiebreaks: vec![collected, stock] }
    }
}

/// What a rival may not see until the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Land {
    /// The heights.
    pub island: Island,
    /// The dry cells that are marked for the hold order.
    pub hold: BTreeSet<Tile>,
}

/// What a turn would do, were it ended with certain orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The island after every raise, the hold order's included, and before it sinks.
    pub raised: Island,
    /// Where the hold order puts the raises that are left over, in order.
    pub held: Vec<Tile>,
    /// The cells that flood, in the order that the water reaches them.
    pub flooded: Vec<Tile>,
    /// The stock after every raise is paid for.
    pub stock: u32,
    /// How many cells stay dry.
    pub dry: u16,
    /// Whether that is enough.
    pub survives: bool,
}

impl Side {
    /// A player at the start of the first turn.
    pub(super) fn new(island: Island) -> Self {
        let (dry, land) = (island.dry(), Some(Land { island, hold: BTreeSet::new() }));
        let mut side = Self { fate: Fate::Standing, dry, score: Score::default(), land };
        side.collect();
        side
    }

    /// Their island, unless it is a secret.
    pub fn island(&self) -> Option<&Island> {
        self.land.as_ref().map(|land| &land.island)
    }

    /// The rules of a turn, for previews and for play alike.
    pub(super) fn forecast(&self, rules: Rules, orders: &Orders) -> Option<Forecast> {
        let land = self.land.as_ref()?;
        let mut raised = land.island.clone();
        orders.raise.iter().for_each(|&tile| raised.raise(tile));

        let marks = orders.hold.as_ref().unwrap_or(&land.hold);
        let raise_lowest = |_| {
            let (_, lowest) = marks.iter().filter_map(|&t| Some((raised.height(t)?, t))).min()?;
            raised.raise(lowest);
            Some(lowest)
        };
        let spare = orders.raise.len()..rules.raises_for(self.score.stock);
        let held: Vec<_> = spare.map_while(raise_lowest).collect();

        let spent = (orders.raise.len() + held.len()) as u32 * u32::from(rules.cost);
        let stock = self.score.stock.saturating_sub(spent);
        let mut sunk = raised.clone();
        let flooded = sunk.sink(rules.flooding);
        let dry = sunk.dry();
        Some(Forecast { raised, held, flooded, stock, dry, survives: dry >= rules.needed })
    }

    /// Plays a turn with checked `orders`, and opens the next.
    pub(super) fn play(&mut self, by: Seat, rules: Rules, orders: &Orders) -> Vec<Event> {
        let (Some(turn), Some(land)) = (self.forecast(rules, orders), &mut self.land) else {
            return Vec::new();
        };
        land.island = turn.raised;
        land.island.sink(rules.flooding);
        if let Some(marks) = &orders.hold {
            land.hold.clone_from(marks);
        }
        land.hold.retain(|&tile| land.island.height(tile).is_some());
        (self.dry, self.score.stock) = (turn.dry, turn.stock);
        self.score.turns = self.score.turns.saturating_add(turn.survives.into());

        let raised = [&orders.raise[..], &turn.held].concat();
        let mut events = Vec::new();
        events.extend((!raised.is_empty()).then_some(Event::Raised { by, cells: raised }));
        let cells = turn.flooded;
        events.extend((!cells.is_empty()).then_some(Event::Flooded { by, cells }));
        match self.score.turns {
            _ if !turn.survives => events.push(self.end(by, Fate::Sunk)),
            LAST_TURN.. => events.push(self.end(by, Fate::Lasted)),
            _ => self.collect(),
        }
        events
    }

    pub(super) fn end(&mut self, by: Seat, fate: Fate) -> Event {
        self.fate = fate;
        Event::Ended { by, fate, turns: self.score.turns }
    }

    fn collect(&mut self) {
        self.score.collected = self.score.collected.saturating_add(self.dry.into());
        self.score.stock = self.score.stock.saturating_add(self.dry.into());
    }
}

/// Whether a match between `sides` is over. Whoever outlives a rival plays on for a score, but
/// there is no race left to finish against one who walked away.
pub(super) fn is_over(sides: &[Side]) -> bool {
    sides.iter().all(|side| side.fate != Fate::Standing)
        || sides.iter().any(|side| side.fate == Fate::Left)
}
