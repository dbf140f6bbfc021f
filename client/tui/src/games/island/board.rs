//! One island in its sea.

use std::collections::{BTreeMap, BTreeSet};

use ironwake_shared::Tile;
use ironwake_shared::games::island::Island;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::colours;
use crate::ui::{Depth, Grid, Ink, Theme};

/// All that is shown of an island.
#[derive(Default)]
pub(super) struct Board {
    side: u8,
    peak: u8,
    /// The dry cells.
    pub(super) heights: BTreeMap<Tile, i16>,
    pub(super) hold: BTreeSet<Tile>,
    /// A cell for each raise that the player has chosen.
    pub(super) raised: Vec<Tile>,
    /// A cell for each raise that the hold order will make.
    pub(super) held: Vec<Tile>,
    pub(super) doomed: Vec<Tile>,
    /// Where the water has just broken in.
    pub(super) foam: Vec<Tile>,
    pub(super) cursor: Option<Tile>,
}

impl Board {
    pub(super) fn new(island: &Island, peak: u8) -> Self {
        Self { side: island.size(), peak, heights: island.cells().collect(), ..Self::default() }
    }

    /// Fills `sea` with water, and draws the island on `grid` within it.
    pub(super) fn draw(&self, grid: Grid, theme: &Theme, sea: Rect, buf: &mut Buffer) {
        let has_pixels = grid.cell.height > 1 && theme.depth >= Depth::Indexed && !theme.ascii;
        buf.set_style(sea, theme.paint(Theme::RIPPLE, Theme::SEA));
        self.draw_labels(grid, theme, sea, buf);
        for tile in Tile::grid(self.side, self.side) {
            let area = grid.rect(tile);
            if area.intersection(sea) != area {
                continue;
            }
            let (text, ground) = self.inks(tile);
            let mut style = theme.paint(text, ground);
            if self.cursor == Some(tile) && theme.depth == Depth::Mono {
                style = style.add_modifier(Modifier::REVERSED);
            }
            buf.set_style(area, style);
            if has_pixels {
                self.paint(tile, theme, area, buf);
            }
            self.write(tile, style, theme, area, buf);
        }
    }

    fn draw_labels(&self, grid: Grid, theme: &Theme, sea: Rect, buf: &mut Buffer) {
        let mut label = |text: String, is_lit: bool, area: Rect| {
            let ink = if is_lit { colours::ON_DARK } else { colours::LABEL };
            let line = Line::styled(text, theme.paint(ink, Theme::SEA));
            line.centered().render(area.intersection(sea), buf);
        };
        for index in 0..self.side {
            let (column, row) = (Tile::new(index, 0), Tile::new(0, index));
            let (top, left) = (grid.rect(column), grid.rect(row));
            // Two columns leave no gap between numbers of two digits.
            let number = if top.width > 2 { index + 1 } else { (index + 1) % 10 };
            let is_lit = self.cursor.is_some_and(|cursor| cursor.x == index);
            label(number.to_string(), is_lit, Rect { y: top.y - 1, height: 1, ..top });
            let is_lit = self.cursor.is_some_and(|cursor| cursor.y == index);
            let beside = Rect::new(left.x - 2, left.y + (left.height - 1) / 2, 1, 1);
            label(row.row_letter().to_string(), is_lit, beside);
        }
    }

    /// The height of the cell that is a step from `tile`, unless it is water.
    fn beside(&self, tile: Tile, dx: i8, dy: i8) -> Option<i16> {
        self.heights.get(&tile.offset(dx, dy)?).copied()
    }

    /// The colours of a cell's text and of its ground.
    fn inks(&self, tile: Tile) -> (Ink, Ink) {
        match self.heights.get(&tile) {
            _ if self.cursor == Some(tile) => (colours::ON_LIGHT, colours::CURSOR),
            Some(_) if self.doomed.contains(&tile) => (colours::ON_DARK, colours::DOOMED),
            Some(..=0) => (colours::ON_DARK, colours::BASIN),
            Some(&height) => (colours::ON_LIGHT, colours::land(height, self.peak)),
            None if self.foam.contains(&tile) => (colours::SURF, colours::FOAM),
            None => (Theme::RIPPLE, Theme::SEA),
        }
    }

    /// Gives a large cell of land its rounded shores and the shadow of its cliff, in half blocks.
    fn paint(&self, tile: Tile, theme: &Theme, area: Rect, buf: &mut Buffer) {
        let Some(&height) = self.heights.get(&tile).filter(|_| self.cursor != Some(tile)) else {
            return;
        };
        let (_, ground) = self.inks(tile);
        let edge = |at: u16, length: u16| i8::from(at + 1 == length) - i8::from(at == 0);
        let pixel = |x: u16, y: u16| {
            let (dx, dy) = (edge(x, area.width), edge(y, 2 * area.height));
            let is_shore = |dx, dy| self.beside(tile, dx, dy).is_none();
            match self.beside(tile, 0, 1) {
                _ if is_shore(dx, 0) && is_shore(0, dy) => Theme::SEA,
                None if dy == 1 => colours::SURF,
                Some(below) if dy == 1 && below < height => colours::shadow(ground),
                _ => ground,
            }
        };
        for Position { x, y } in area.positions() {
            let (upper, lower) = (2 * (y - area.y), 2 * (y - area.y) + 1);
            let (upper, lower) = (pixel(x - area.x, upper), pixel(x - area.x, lower));
            let glyph = if upper == lower { ' ' } else { '▄' };
            buf[(x, y)].set_char(glyph).set_style(theme.paint(lower, upper));
        }
    }

    /// Writes a cell's height between its marks, as many as there is room for.
    fn write(&self, tile: Tile, style: Style, theme: &Theme, area: Rect, buf: &mut Buffer) {
        let figure = self.heights.get(&tile).map_or("~".to_owned(), i16::to_string);
        let hold = (self.hold.contains(&tile) && self.heights.contains_key(&tile))
            .then_some(theme.glyph('◆', '*'));
        let fate = [(&self.doomed, '!'), (&self.raised, '+'), (&self.held, '^')];
        let fate = fate.into_iter().find_map(|(cells, mark)| cells.contains(&tile).then_some(mark));
        let (open, close) = if self.cursor == Some(tile) { ('[', ']') } else { (' ', ' ') };
        let text = match usize::from(area.width).saturating_sub(figure.len()) {
            0 => figure,
            1 => format!("{figure}{}", fate.or(hold).unwrap_or(close)),
            _ => format!("{}{figure}{}", hold.unwrap_or(open), fate.unwrap_or(close)),
        };
        let is_marked = hold.or(fate).is_some() || self.cursor == Some(tile);
        let style = if is_marked { style.bold() } else { style };
        let x = area.x + area.width.saturating_sub(text.chars().count() as u16) / 2;
        let room = usize::from(area.right() - x);
        buf.set_stringn(x, area.y + (area.height - 1) / 2, text, room, style);
    }
}
