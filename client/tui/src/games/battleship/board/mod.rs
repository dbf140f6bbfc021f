//! One grid and all that lies on it, drawn as finely as the terminal allows.

mod content;
mod flares;
mod glyphs;
mod odds;
mod pixels;
mod sprites;

use ironwake_shared::Tile;
use ratatui::buffer::Buffer;

pub(super) use self::content::Board;
use super::layout::LABEL_WIDTH;
use crate::ui::{Depth, Grid, Theme, Tone};

impl Board {
    pub(super) fn draw(&self, grid: Grid, theme: &Theme, buf: &mut Buffer) {
        if grid.cell.height > 1 && theme.depth > Depth::Mono && !theme.ascii {
            pixels::draw(self, grid, theme, buf);
        } else {
            glyphs::draw(self, grid, theme, buf);
            self.flares.iter().for_each(|&flare| flares::draw(flare, grid, theme, buf));
        }
        self.draw_labels(grid, theme, buf);
    }

    fn draw_labels(&self, grid: Grid, theme: &Theme, buf: &mut Buffer) {
        let style = |aimed| match aimed {
            true => theme.tone(Tone::Warning).bold(),
            false => theme.tone(Tone::Muted),
        };
        for line in grid.rows() {
            let tile = Tile::new(line, line);
            let centre = grid.centre(tile);
            let (number, letter) = ((line + 1).to_string(), tile.row_letter().to_string());
            let [column, row] = [self.cursor.map(|at| at.x), self.cursor.map(|at| at.y)]
                .map(|aimed| style(aimed == Some(line)));
            buf.set_string(centre.x + 1 - number.len() as u16, grid.origin.y - 1, number, column);
            buf.set_string(grid.origin.x - LABEL_WIDTH, centre.y, letter, row);
        }
    }
}
