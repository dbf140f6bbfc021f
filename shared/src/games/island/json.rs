//! The Survivor Island as bots see it.

use serde::Serialize;

use super::{Fate, Orders, Rules, Side, SurvivorIsland, View};
use crate::Tile;
use crate::bot::BotJson;

/// All that one seat knows of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JsonView {
    /// The numbers that the match is played by.
    rules: Rules,
    /// The number that gives this island under these rules.
    map: u32,
    /// The open turn, counted from 1.
    turn: u16,
    /// The most cells that `raise` may name, given the limit and your stock.
    raises_allowed: usize,
    /// Your island.
    own: Option<JsonSide>,
    /// The other island, in a race.
    rival: Option<JsonSide>,
}

/// One player's part of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonSide {
    /// Whether they still play.
    fate: Fate,
    /// Turns survived, which is the score.
    turns: u16,
    /// All the income so far, which breaks a tie.
    collected: u32,
    /// What there is to spend, with this turn's income.
    stock: u32,
    /// How many cells are dry.
    dry: u16,
    /// The map. A rival's is shown only at the end.
    land: Option<JsonLand>,
}

/// A map, as a list of cells for each row from A down.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonLand {
    /// Heights above the sea. A flooded cell has 0; behind a dyke, a dry one may have 0 or less.
    heights: Vec<Vec<i16>>,
    /// Whether each cell is water.
    flooded: Vec<Vec<bool>>,
    /// The cells marked for the hold order.
    hold: Vec<Tile>,
}

impl JsonSide {
    fn of(side: &Side) -> Self {
        let land = side.land.as_ref().map(|land| {
            let span = 0..land.island.size();
            let row = |y| span.clone().map(move |x| land.island.height(Tile::new(x, y)));
            let rows = || span.clone().map(row);
            JsonLand {
                heights: rows().map(|row| row.map(|h| h.unwrap_or(0)).collect()).collect(),
                flooded: rows().map(|row| row.map(|h| h.is_none()).collect()).collect(),
                hold: land.hold.iter().copied().collect(),
            }
        });
        let Side { fate, dry, score, .. } = *side;
        Self { fate, turns: score.turns, collected: score.collected, stock: score.stock, dry, land }
    }
}

impl BotJson for SurvivorIsland {
    type JsonView = JsonView;
    type JsonOrders = Orders;

    fn show(view: &View) -> JsonView {
        JsonView {
            rules: view.rules,
            map: view.map,
            turn: view.turn,
            raises_allowed: view.raises_allowed(),
            own: view.own().map(JsonSide::of),
            rival: view.rival().map(JsonSide::of),
        }
    }
}
