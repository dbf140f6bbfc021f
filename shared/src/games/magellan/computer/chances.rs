//! How likely each edge is to be open.

use super::deduction;
use crate::Tile;
use crate::games::magellan::{Chart, Edge, Grid, Mark};

/// Of a maze's 180 inner edges, 99 are open.
const UNINFORMED: f64 = 0.55;
/// No guess is surer than this of a wall, or of an opening.
const DOUBT: f64 = 0.01;
/// Neighbouring blocks share edges, so fitting one unsettles another. This many sweeps settle all.
const SWEEPS: usize = 4;

/// For each edge, the chance that it is open.
pub(super) struct Chances([f64; Edge::COUNT]);

impl Chances {
    /// Chances that agree with the chart and, on average, with every count of the grid.
    pub(super) fn new(chart: &Chart, grid: &Grid) -> Self {
        let mut chances = [UNINFORMED; Edge::COUNT];
        for edge in Edge::all() {
            match chart.at(edge) {
                Mark::Unknown => {}
                Mark::Open => chances[edge.index()] = 1.0,
                Mark::Wall => chances[edge.index()] = 0.0,
            }
        }
        let blocks = deduction::blocks(chart, grid);
        for (unknown, walls) in blocks.iter().cycle().take(SWEEPS * blocks.len()) {
            let (edges, walls) = (unknown.len() as f64, *walls as f64);
            let open: f64 = unknown.iter().map(|edge| chances[edge.index()]).sum();
            for edge in unknown {
                let chance = &mut chances[edge.index()];
                let for_open = *chance * (edges - walls).max(0.0) / open;
                let for_wall = (1.0 - *chance) * walls / (edges - open);
                *chance = (for_open / (for_open + for_wall)).clamp(DOUBT, 1.0 - DOUBT);
            }
        }
        Self(chances)
    }

    /// The chance that `edge` is open.
    pub(super) fn of(&self, edge: Edge) -> f64 {
        self.0[edge.index()]
    }

    /// Takes in that the route from `spawn` to `treasure` is exactly `moves` long. An unknown
    /// edge is then only worth trying as far as it is likely to be on that route.
    pub(super) fn follow_trail(&mut self, chart: &Chart, spawn: Tile, treasure: Tile, moves: u8) {
        let mut trails = vec![(vec![spawn], 1.0)];
        for left in (0..u16::from(moves)).rev() {
            let extend = |(cells, weight): &(Vec<Tile>, f64)| -> Vec<_> {
                (cells.last().into_iter().flat_map(|&last| chart.exits(last)))
                    .filter(|(_, next)| next.distance(treasure) <= left && !cells.contains(next))
                    .map(|(edge, next)| {
                        // The odds, since a trail's edges are open instead of others in their blocks.
                        let odds = self.of(edge) / (1.0 - self.of(edge)).max(0.2);
                        ([cells, &[next][..]].concat(), weight * odds)
                    })
                    .collect()
            };
            trails = trails.iter().flat_map(extend).collect();
        }
        let total: f64 = trails.iter().map(|(_, weight)| weight).sum();
        let mut shares = [0.0; Edge::COUNT];
        for (cells, weight) in &trails {
            for edge in cells.windows(2).filter_map(|pair| Edge::between(pair[0], pair[1])) {
                shares[edge.index()] += weight / total;
            }
        }
        for edge in Edge::all().filter(|&edge| total > 0.0 && chart.at(edge) == Mark::Unknown) {
            self.0[edge.index()] = shares[edge.index()].max(DOUBT);
        }
    }
}
