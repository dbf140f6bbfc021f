//! The whole of a match, and the share of it that each viewer gets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::side::is_over;
use super::{Fate, Island, Rules, Side, View};
use crate::game::Verdict;
use crate::{Seat, Viewer};

/// Everything about a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) map: u32,
    pub(super) clock: Option<Duration>,
    pub(super) turn: u16,
    pub(super) sides: Vec<Side>,
}

impl State {
    /// An untimed match in which each of `players` has a copy of `island`.
    pub(super) fn on(island: Island, rules: Rules, players: usize) -> Self {
        Self { rules, map: 0, clock: None, turn: 1, sides: vec![Side::new(island); players] }
    }

    /// A survivor who leaves has still won, by having lasted longer. A lone player draws.
    pub(super) fn verdicts(&self) -> Option<Vec<Verdict>> {
        let rank = |side: &Side| (side.fate == Fate::Standing, side.score);
        let ranks = self.sides.iter().map(rank);
        let (worst, best) = (ranks.clone().min()?, ranks.clone().max()?);
        let verdict = |rank| match rank {
            _ if worst == best => Verdict::Draw,
            rank if rank == best => Verdict::Win,
            _ => Verdict::Loss,
        };
        is_over(&self.sides).then(|| ranks.map(verdict).collect())
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let mut view = self.reveal(viewer);
        for (seat, side) in Seat::all(self.sides.len()).zip(&mut view.sides) {
            side.land.take_if(|_| viewer != seat.into() && !is_over(&self.sides));
        }
        view
    }

    pub(super) fn reveal(&self, viewer: Viewer) -> View {
        let Self { rules, map, turn, .. } = *self;
        View { rules, map, turn, seat: viewer.seat(), sides: self.sides.clone() }
    }
}
