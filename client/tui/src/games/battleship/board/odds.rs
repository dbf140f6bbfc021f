//! The coach's map: the chance of a hit on each cell, as a figure on water that glows with it.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::Advice;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::Board;
use crate::games::battleship::colours;
use crate::ui::{Grid, Ink, Theme};

/// One cell of the map.
pub(super) struct Reading {
    pub(super) tile: Tile,
    pub(super) water: Ink,
    text: Ink,
    percent: u8,
    pub(super) is_best: bool,
}

impl Board {
    /// The chance of a hit on `tile` as the coach gives it, unless that is nil or they are away.
    /// It is never rounded to nothing, and fits two digits.
    pub(crate) fn percent(&self, tile: Tile) -> Option<u8> {
        let chance = self.advice.as_ref()?.chance(tile);
        (chance > 0.0).then(|| (chance * 100.0).round().clamp(1.0, 99.0) as u8)
    }

    /// The cells that may hide a ship and are not yet chosen.
    pub(super) fn readings(&self) -> Vec<Reading> {
        let best = self.advice.as_ref().and_then(Advice::best);
        let open = self.rules.tiles().filter(|tile| !self.targets.contains(tile));
        let percents = open.filter_map(|tile| Some((tile, self.percent(tile)?)));
        let top = percents.clone().map(|(_, percent)| usize::from(percent)).max().unwrap_or(1);
        let reading = |(tile, percent): (Tile, u8)| {
            let is_best = best == Some(tile);
            let heat = (usize::from(percent) * colours::HEAT.len() - 1) / top;
            let (text, water) = if is_best { colours::BEST } else { colours::HEAT[heat] };
            Reading { tile, water, text, percent, is_best }
        };
        percents.map(reading).collect()
    }
}

/// Writes each figure, with a star after that of the best cell.
pub(super) fn draw(readings: &[Reading], grid: Grid, theme: &Theme, buf: &mut Buffer) {
    for &Reading { tile, water, text, percent, is_best } in readings {
        let Position { x, y } = grid.centre(tile);
        let style = theme.paint(text, water);
        let (star, style) = if is_best { ('*', style.bold()) } else { (' ', style) };
        buf.set_string(x - 1, y, format!("{percent:>2}{star}"), style);
    }
}
