//! How each fleet fared.

use ironwake_shared::Seat;
use ironwake_shared::games::outfish::{Event, OutFish, Resource, Side, View};
use ironwake_shared::world::Id;

use crate::games::{Frame, player_charts};

#[derive(Default)]
pub(super) struct Totals {
    /// The side's units in the frame before, which include those that act and then sink.
    units: Vec<Id>,
    built: u32,
    lost: u32,
    caught: u64,
    shots: u32,
}

impl player_charts::Totals for Totals {
    type Game = OutFish;

    const TITLES: &[&str] = &["Fish", "Fleet", "Hub HP"];

    fn extent(view: &View) -> Option<(usize, u16)> {
        Some((Side::BOTH.len(), view.round))
    }

    fn add(&mut self, Frame { view, events }: &Frame<OutFish>, seat: Seat) -> Vec<usize> {
        let side = Side::BOTH[seat.index()];
        let is_own = |id| self.units.contains(&id);
        for event in events {
            match *event {
                Event::Launched(unit) if unit.side == side => self.built += 1,
                Event::Sank(unit) if unit.side == side && unit.is_boat() => self.lost += 1,
                Event::Fired { unit, .. } if is_own(unit) => self.shots += 1,
                Event::Harvested { unit, resource: Resource::Fish, amount } if is_own(unit) => {
                    self.caught += u64::from(amount);
                }
                _ => {}
            }
        }
        self.units = view.units().filter(|it| it.side == side).map(|it| it.id).collect();
        let hp = view.hub(side).map_or(0, |hub| hub.hp.max(0) as usize);
        vec![view.fish(side) as usize, view.boats(side).count(), hp]
    }

    fn summary(&self) -> Vec<String> {
        vec![
            format!("built {}, lost {}", self.built, self.lost),
            format!("fish caught {}", self.caught),
            format!("shots fired {}", self.shots),
        ]
    }
}
