//! A board in characters, for small windows and for terminals with few colours or none.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::{Direction, Mark, Rules};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::content::Hull;
use super::{Board, odds};
use crate::games::battleship::colours::{self, Look};
use crate::ui::{Depth, Grid, Ink, Theme};

/// The cell height from which a ship has room for its sides as well as its deck.
const OUTLINED_SCALE: u16 = 3;

pub(super) fn draw(board: &Board, grid: Grid, theme: &Theme, buf: &mut Buffer) {
    let mut canvas = Canvas { grid, rules: board.rules, theme, buf };
    for tile in board.rules.tiles() {
        let water = match (tile.x + tile.y) % 2 {
            _ if board.is_sighted(tile) => colours::SIGHT_LINE,
            0 => Theme::SEA,
            _ => Theme::SWELL,
        };
        canvas.buf.set_style(grid.rect(tile), theme.paint(Theme::RIPPLE, water));
        canvas.centre(tile, theme.glyph('·', '.'), Style::new());
    }
    let readings = board.readings();
    for reading in &readings {
        canvas.buf.set_style(grid.rect(reading.tile), Style::new().bg(theme.colour(reading.water)));
    }
    odds::draw(&readings, grid, theme, canvas.buf);
    board.preview.iter().for_each(|&tile| canvas.centre(tile, '+', theme.ink(colours::CURSOR)));
    let is_burning = |ship| board.sinking(ship).is_some_and(|under| under < 0.7);
    for &hull in &board.hulls {
        canvas.ship(if is_burning(hull.ship) { Hull { look: Look::Afloat, ..hull } } else { hull });
    }
    for (tile, mark) in board.marks() {
        let mark =
            if board.waters.ship_at(tile).is_some_and(is_burning) { Mark::Hit } else { mark };
        let latest = board.latest.contains(&tile);
        let (glyph, style) = match mark {
            Mark::Sunk => ('#', theme.paint(colours::EMBER, Look::Wreck.livery().hull).bold()),
            Mark::Hit => ('X', theme.paint(colours::SPARK, colours::BLAZE).bold()),
            // Among the coach's figures, a faint miss would pass for a zero.
            _ if latest || board.advice.is_some() => ('O', theme.ink(colours::FOAM).bold()),
            _ => ('O', theme.ink(colours::SPLASH)),
        };
        if mark != Mark::Miss
            && board.waters.ship_at(tile).and_then(|ship| board.waters.hull(ship)).is_none()
        {
            let blot = if mark == Mark::Hit { colours::BLAZE } else { Look::Wreck.livery().hull };
            canvas.blot(tile, blot);
        }
        canvas.centre(tile, glyph, style);
        if latest {
            canvas.brackets(tile, ['(', ')'], style);
        }
    }
    for &tile in &board.targets {
        canvas.centre(tile, '+', theme.paint(Theme::SEA, colours::CURSOR).bold());
        canvas.blot(tile, colours::CURSOR);
    }
    if let Some(tile) = board.cursor {
        let style = theme.paint(Theme::SEA, colours::CURSOR).bold();
        canvas.brackets(tile, ['[', ']'], style);
        // The brackets leave no room for a figure, which the panel's border gives instead.
        if let Some(reading) = readings.iter().find(|reading| reading.tile == tile) {
            canvas.centre(tile, if reading.is_best { '*' } else { theme.glyph('·', '.') }, style);
        }
        if board.waters.mark(tile) == Mark::Untried {
            canvas.buf[grid.centre(tile)].set_style(style);
        }
    }
}

struct Canvas<'a> {
    grid: Grid,
    rules: Rules,
    theme: &'a Theme,
    buf: &'a mut Buffer,
}

impl Canvas<'_> {
    /// Whether shapes can be made of block characters and a background colour.
    fn is_solid(&self) -> bool {
        !self.theme.ascii && self.theme.depth != Depth::Mono
    }

    fn centre(&mut self, tile: Tile, glyph: char, style: Style) {
        self.buf[self.grid.centre(tile)].set_char(glyph).set_style(style);
    }

    fn brackets(&mut self, tile: Tile, [left, right]: [char; 2], style: Style) {
        let Position { x, y } = self.grid.centre(tile);
        self.buf[(x - 1, y)].set_char(left).set_style(style);
        self.buf[(x + 1, y)].set_char(right).set_style(style);
    }

    /// Widens the background of a cell's centre to a square.
    fn blot(&mut self, tile: Tile, ink: Ink) {
        if self.is_solid() {
            self.brackets(tile, ['▐', '▌'], self.theme.ink(ink));
        }
    }

    /// Draws a hull round the centres from `first` to `last`, with its bow to the right or on top.
    fn outline(&mut self, first: Position, last: Position, dir: Direction, style: Style) {
        let (across, down) = (usize::from(last.x - first.x), usize::from(last.y - first.y));
        let rows = match dir {
            Direction::Across => {
                let side = format!("+{}-", "-".repeat(across + 1));
                vec![
                    format!("{side}\\"),
                    format!("|{}>", " ".repeat(across + 3)),
                    format!("{side}/"),
                ]
            }
            Direction::Down => {
                let sides = std::iter::repeat_n("|   |", down + 1);
                [" /^\\"].into_iter().chain(sides).chain(["+---+"]).map(String::from).collect()
            }
        };
        for (row, y) in rows.iter().zip(first.y - 1..) {
            self.buf.set_string(first.x - 2, y, row, style);
        }
    }

    fn ship(&mut self, hull: Hull) {
        let (Some(first), Some(last)) =
            (hull.tiles(self.rules).next(), hull.tiles(self.rules).last())
        else {
            return;
        };
        let (first, last) = (self.grid.centre(first), self.grid.centre(last));
        let (theme, livery) = (self.theme, hull.look.livery());
        // Neighbours in fleet order differ in shade, so that ships which touch can be told apart.
        let paint = match hull.look {
            Look::Afloat if hull.ship.index() % 2 == 1 => livery.deck,
            _ => livery.hull,
        };
        let (edge, deck) = (self.theme.ink(paint), theme.paint(livery.guns, paint));
        let plate = if self.is_solid() { ' ' } else { theme.glyph('█', '=') };
        // One cell has no direction, and no room for both ends of a ship that runs down.
        match if first == last { Direction::Across } else { hull.placement.dir } {
            dir if self.grid.cell.height >= OUTLINED_SCALE => self.outline(first, last, dir, deck),
            Direction::Across => {
                for x in first.x..=last.x {
                    self.buf[(x, first.y)].set_char(plate).set_style(deck);
                }
                self.buf[(first.x - 1, first.y)].set_char(theme.glyph('▐', '<')).set_style(edge);
                self.buf[(last.x + 1, first.y)].set_char(theme.glyph('▶', '>')).set_style(edge);
            }
            Direction::Down => {
                for y in first.y..=last.y {
                    let [left, right] = match y {
                        _ if y == first.y => theme.glyph(['▗', '▖'], ['/', '\\']),
                        _ if y == last.y => theme.glyph(['▝', '▘'], ['\\', '/']),
                        _ => theme.glyph(['▐', '▌'], ['|', '|']),
                    };
                    self.buf[(first.x - 1, y)].set_char(left).set_style(edge);
                    self.buf[(first.x, y)].set_char(plate).set_style(deck);
                    self.buf[(first.x + 1, y)].set_char(right).set_style(edge);
                }
            }
        }
        let fitting = match hull.look {
            Look::Illegal => '!',
            Look::Selected => theme.glyph('◆', '@'),
            Look::Afloat | Look::Wreck if self.is_solid() => '▪',
            Look::Afloat | Look::Wreck => plate,
        };
        hull.tiles(self.rules).for_each(|tile| self.centre(tile, fitting, deck));
    }
}
