//! How each island fared, turn by turn.

use ironwake_shared::Seat;
use ironwake_shared::games::island::{Event, Score, SurvivorIsland, View};

use super::log;
use crate::games::{Frame, player_charts};

#[derive(Default)]
pub(super) struct Totals {
    score: Score,
    raises: u64,
}

impl player_charts::Totals for Totals {
    type Game = SurvivorIsland;

    const TITLES: &[&str] = &["Dry cells", "Stock"];
    const ROUND: &str = "Turn";
    const TALLEST_ROW: u16 = 16;

    fn extent(view: &View) -> Option<(usize, u16)> {
        Some((view.sides.len(), view.turn))
    }

    fn add(&mut self, Frame { view, events }: &Frame<SurvivorIsland>, seat: Seat) -> Vec<usize> {
        let side = &view.sides[seat.index()];
        self.score = side.score;
        for event in events {
            if let Event::Raised { by, cells } = event
                && *by == seat
            {
                self.raises += cells.len() as u64;
            }
        }
        // The chart's scale has three digits.
        vec![side.dry.into(), side.score.stock.min(999) as usize]
    }

    fn summary(&self) -> Vec<String> {
        vec![
            format!("survived {}", log::count(self.score.turns, "turn")),
            format!("collected {}", self.score.collected),
            format!("made {}", log::count(self.raises, "raise")),
            format!("{} left in stock", self.score.stock),
        ]
    }
}
