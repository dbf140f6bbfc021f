//! Everyone moves at once, and those who lose a contested tile fall back.

use std::collections::BTreeMap;

use crate::Tile;
use crate::games::mothership::{Event, State, Unit, aim, path};
use crate::world::Id;

/// What the attack step needs to know about the moves.
pub(super) struct Moves {
    origins: BTreeMap<Id, Tile>,
    clashes: Clashes,
}

/// Where each pair of enemies first clashed. The lower id comes first.
type Clashes = BTreeMap<[Id; 2], Tile>;

impl Moves {
    /// Where `unit` began the round.
    pub(super) fn origin(&self, unit: Unit) -> Tile {
        self.origins.get(&unit.id).copied().unwrap_or(unit.at)
    }

    pub(super) fn clashed(&self, a: Id, b: Id) -> bool {
        self.clashes.contains_key(&[a.min(b), a.max(b)])
    }
}

/// A unit, still on its starting tile, and as much of its path as it has not given up.
struct Mover {
    unit: Unit,
    path: Vec<Tile>,
}

impl Mover {
    fn end(&self) -> Tile {
        self.path.last().copied().unwrap_or(self.unit.at)
    }

    fn steps(&self) -> usize {
        self.path.len() - 1
    }
}

pub(super) fn move_units(state: &mut State, events: &mut Vec<Event>) -> Moves {
    let sea = &state.sea;
    let mut movers: Vec<_> = (state.seats())
        .flat_map(|seat| aim::aims(sea, &state.rules, state.board, seat, state.tile_order(seat)))
        .filter_map(|(id, aim)| sea.unit(id).map(|unit| Mover { unit, path: path(unit.at, aim) }))
        .collect();
    let origins = movers.iter().map(|mover| (mover.unit.id, mover.unit.at)).collect();

    let mut clashes = Clashes::new();
    while fall_back(&mut movers, &mut clashes) {}

    for mover in movers.into_iter().filter(|mover| mover.steps() > 0) {
        let unit = Unit { at: mover.end(), ..mover.unit };
        if let Some(element) = state.sea.get_mut(unit.id) {
            element.at = unit.at;
        }
        events.push(Event::Moved { unit, path: mover.path });
    }
    events.extend(clashes.iter().filter_map(|(&[a, b], &at)| {
        Some(Event::Clashed { at, units: [state.sea.unit(a)?, state.sea.unit(b)?] })
    }));
    Moves { origins, clashes }
}

/// One pass over every shared tile. Returns whether anyone fell back.
fn fall_back(movers: &mut [Mover], clashes: &mut Clashes) -> bool {
    let mut queue: Vec<_> = movers.iter_mut().collect();
    queue.sort_by_key(|mover| (mover.end(), mover.steps(), mover.unit.id));

    let mut anyone = false;
    for crowd in queue.chunk_by_mut(|a, b| a.end() == b.end()) {
        let mut first_stays = true;
        for (rank, a) in crowd.iter().enumerate() {
            let level = crowd[rank + 1..].iter().take_while(|b| b.steps() == a.steps());
            for b in level.filter(|b| b.unit.owner != a.unit.owner) {
                clashes.entry([a.unit.id, b.unit.id]).or_insert(a.end());
                first_stays &= rank > 0;
            }
        }
        for mover in crowd.iter_mut().skip(first_stays.into()).filter(|mover| mover.steps() > 0) {
            mover.path.pop();
            anyone = true;
        }
    }
    anyone
}
