//! What the last round left to be seen on the map.

use std::collections::BTreeMap;

use ironwake_shared::games::mothership::{Event, Unit};
use ironwake_shared::{Seat, Tile};

#[derive(Debug, Default)]
pub(super) struct Traces {
    /// The paths that units took, and whose they were.
    pub(super) wakes: Vec<(Seat, Vec<Tile>)>,
    pub(super) wrecks: Vec<Unit>,
    pub(super) tags: BTreeMap<Tile, Tag>,
}

/// The most important thing that happened to the piece on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Hurt(u8),
    Repaired(u8),
    Captured,
    Built,
}

impl Traces {
    pub(super) fn of<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut traces = Self::default();
        for event in events {
            match *event {
                Event::Moved { unit, ref path } => traces.wakes.push((unit.owner, path.clone())),
                Event::Shot { target: Some(unit), damage, .. } | Event::Storm { unit, damage } => {
                    traces.tag(unit.at, Tag::Hurt(damage));
                }
                Event::Sunk { unit } => {
                    traces.tags.remove(&unit.at);
                    traces.wrecks.push(unit);
                }
                Event::Captured { at, .. } | Event::Neutralised { at, .. } => {
                    traces.tag(at, Tag::Captured);
                }
                Event::Repaired { unit, amount } => traces.tag(unit.at, Tag::Repaired(amount)),
                Event::Built { unit } => traces.tag(unit.at, Tag::Built),
                Event::Shot { .. } | Event::Clashed { .. } | Event::Eliminated { .. } => {}
            }
        }
        traces
    }

    /// Hits add up, and outweigh whatever follows them in a round.
    fn tag(&mut self, tile: Tile, tag: Tag) {
        let add = |earlier: &mut Tag| {
            if let (Tag::Hurt(total), Tag::Hurt(damage)) = (earlier, tag) {
                *total = total.saturating_add(damage);
            }
        };
        self.tags.entry(tile).and_modify(add).or_insert(tag);
    }
}
