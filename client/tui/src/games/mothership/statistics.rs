//! How each fleet fared.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Event, Kind, Mothership, View};

use crate::games::{Frame, player_charts};

#[derive(Default)]
pub(super) struct Totals {
    built: u32,
    lost: u32,
    dealt: u64,
    captures: u32,
}

impl player_charts::Totals for Totals {
    type Game = Mothership;

    const TITLES: &[&str] = &["Fleet", "Income", "Mothership HP"];

    fn extent(view: &View) -> Option<(usize, u16)> {
        Some((view.players.len(), view.round))
    }

    fn add(&mut self, Frame { view, events }: &Frame<Mothership>, seat: Seat) -> Vec<usize> {
        for event in events {
            match *event {
                Event::Built { unit } if unit.owner == seat => self.built += 1,
                Event::Sunk { unit } if unit.owner == seat && unit.kind != Kind::Mothership => {
                    self.lost += 1
                }
                Event::Captured { by, .. } if by == seat => self.captures += 1,
                Event::Shot { by: Some(by), damage, .. } if by.owner == seat => {
                    self.dealt += u64::from(damage);
                }
                _ => {}
            }
        }
        if !view.player(seat).is_some_and(|player| player.afloat) {
            return vec![0; 3];
        }
        let hp = view.mothership(seat).map_or(0, |it| it.hp.max(0) as usize);
        vec![view.fleet_size(seat), view.income(seat) as usize, hp]
    }

    fn summary(&self) -> Vec<String> {
        vec![
            format!("built {}, lost {}", self.built, self.lost),
            format!("damage dealt {}", self.dealt),
            format!("captures {}", self.captures),
        ]
    }
}
