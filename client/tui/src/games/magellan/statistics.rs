//! How each agent came by its score.

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{Event, Magellan, View};

use crate::games::{Frame, player_charts};

#[derive(Default)]
pub(super) struct Totals {
    hits: usize,
    loot: usize,
    finds: u32,
    deaths: u32,
}

impl player_charts::Totals for Totals {
    type Game = Magellan;

    const TITLES: &[&str] = &["Score", "From loot", "From hits"];
    const ROUND: &str = "Tick";

    fn extent(view: &View) -> Option<(usize, u16)> {
        Some((view.field.as_ref()?.agents.len(), view.tick))
    }

    fn restarts(frame: &Frame<Magellan>, seat: Seat) -> bool {
        frame.events.contains(&Event::Joined { seat })
    }

    fn add(&mut self, frame: &Frame<Magellan>, seat: Seat) -> Vec<usize> {
        for event in &frame.events {
            match *event {
                Event::Hit { by, damage, .. } if by == seat => self.hits += damage as usize,
                Event::Collected { by, points, .. } if by == seat => {
                    self.loot += points as usize;
                    self.finds += 1;
                }
                Event::Died { victim } if victim == seat => self.deaths += 1,
                _ => {}
            }
        }
        vec![self.hits + self.loot, self.loot, self.hits]
    }

    fn summary(&self) -> Vec<String> {
        let Self { hits, loot, finds, deaths } = self;
        vec![format!("score {}", hits + loot), format!("finds {finds}"), format!("deaths {deaths}")]
    }
}
