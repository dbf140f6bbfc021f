//! The cell that is most likely to hide a ship, found by counting placements.

use super::chart::Chart;
use crate::games::battleship::cells::{AREA, Cells, index};

/// How much likelier a placement is for each hit that it explains and no sunk ship can.
const SURE_WOUND: u64 = 64;
/// The same for a hit that may belong to a sunk ship.
const DOUBTFUL_WOUND: u64 = 8;

/// The cells among `open` that the most placements cover.
pub(super) fn likeliest(chart: &Chart, open: Cells) -> Cells {
    let sure = chart.sure_wounds();
    let doubtful = chart.wounds() - sure;
    let mut density = [0; AREA];
    for &hull in chart.afloat().flat_map(|ship| chart.hulls(ship)) {
        let weight = SURE_WOUND.pow((hull & sure).len() as u32)
            * DOUBTFUL_WOUND.pow((hull & doubtful).len() as u32);
        (hull & open).tiles().for_each(|tile| density[index(tile)] += weight);
    }
    let best = density.into_iter().max().unwrap_or_default();
    open.tiles().filter(|&tile| density[index(tile)] == best).collect()
}
