//! What a player remembers in fog.

use std::collections::BTreeMap;

use crate::games::mothership::{Kind, Sight, Unit, View};
use crate::world::Id;
use crate::{Seat, Tile};

/// How many rounds a sighting of anything but a Mothership is trusted.
const MOST_ROUNDS_UNSEEN: u16 = 6;

/// Where each enemy was last seen, and when each tile was.
#[derive(Default)]
pub(super) struct Memory {
    sightings: BTreeMap<Id, Sighting>,
    swept: BTreeMap<Tile, u16>,
}

struct Sighting {
    /// Its tile is a guess once the unit is out of sight.
    unit: Unit,
    round: u16,
}

impl Memory {
    /// Takes note of `view`, and returns the enemies thought to be in the fog.
    pub(super) fn update(&mut self, view: &View, seat: Seat) -> Vec<Unit> {
        if view.rules.sight.is_none() {
            return Vec::new();
        }
        let (sight, round) = (view.sight(), view.round);
        self.swept.extend(view.board.tiles().filter(|&t| sight.covers(t)).map(|t| (t, round)));
        for (owner, player) in Seat::all(view.players.len()).zip(&view.players) {
            let (id, kind) = (Id::of_unit(owner, 0), Kind::Mothership);
            let unit = Unit { id, owner, kind, at: player.start, hp: view.rules.units[kind].hp };
            self.sightings.entry(id).or_insert(Sighting { unit, round });
        }
        self.sightings.extend(view.units().map(|unit| (unit.id, Sighting { unit, round })));

        let mut hidden = Vec::new();
        self.sightings.retain(|&id, sighting| {
            let owner = sighting.unit.owner;
            if owner == seat || view.player(owner).is_none_or(|player| !player.afloat) {
                return false;
            }
            if view.unit(id).is_some() {
                return true;
            }
            let Some(at) = sighting.whereabouts(view, &sight, &self.swept) else { return false };
            sighting.unit.at = at;
            hidden.push(sighting.unit);
            true
        });
        hidden
    }
}

impl Sighting {
    /// The likeliest tile for a unit that is not in sight, unless it is best forgotten.
    fn whereabouts(&self, view: &View, sight: &Sight, swept: &BTreeMap<Tile, u16>) -> Option<Tile> {
        let Self { unit, round } = *self;
        let is_hidden = |&tile: &Tile| !sight.covers(tile);
        if view.rules.units[unit.kind].flagship {
            // It must be somewhere, so the search moves on to waters that are long unseen.
            let unlikeliness = |t: &Tile| t.distance(unit.at) + swept.get(t).unwrap_or(&0);
            let search = || view.board.tiles().filter(is_hidden).min_by_key(unlikeliness);
            return Some(unit.at).filter(is_hidden).or_else(search);
        }
        // One that had no fog within reach has sunk.
        let nearest = view.reach(unit).filter(is_hidden).min_by_key(|tile| tile.distance(unit.at));
        nearest.filter(|_| view.round.saturating_sub(round) <= MOST_ROUNDS_UNSEEN)
    }
}
