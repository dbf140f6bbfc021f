//! A board as a picture, two pixels to a character.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::{Direction, Mark};
use ratatui::buffer::Buffer;

use super::content::Hull;
use super::sprites::{self, Sprite};
use super::{Board, flares, odds};
use crate::games::battleship::animation::{Flare, FlareKind};
use crate::games::battleship::colours::{self, Look};
use crate::ui::seascape::scatter;
use crate::ui::{Grid, Ink, Theme};

pub(super) fn draw(board: &Board, grid: Grid, theme: &Theme, buf: &mut Buffer) {
    let mut canvas = Canvas::new(grid, theme.fleet(board.owner));
    for tile in board.rules.tiles() {
        canvas.fill(tile, if board.is_sighted(tile) { colours::SIGHT_LINE } else { Theme::SWELL });
    }
    let readings = board.readings();
    readings.iter().for_each(|reading| canvas.fill(reading.tile, reading.water));
    board.latest.iter().for_each(|&tile| canvas.frame(tile, Theme::RIPPLE));
    board.hulls.iter().for_each(|&hull| canvas.ship(hull, 0.0));
    // Crosses would hide a small hull altogether.
    let sunk = if grid.cell.height > 2 { sprites::SUNK } else { sprites::EMBER };
    for (tile, mark) in board.marks() {
        let on_hull = board.hulls.iter().any(|hull| hull.tiles(board.rules).any(|at| at == tile));
        match mark {
            Mark::Sunk if on_hull => canvas.mark(tile, sunk),
            Mark::Sunk => [sprites::DEBRIS, sunk].into_iter().for_each(|s| canvas.mark(tile, s)),
            Mark::Hit => canvas.mark(tile, sprites::HIT),
            Mark::Miss | Mark::Untried => canvas.mark(tile, sprites::MISS),
        }
    }
    for &hull in &board.hulls {
        if let Some(under) = board.sinking(hull.ship) {
            canvas.ship(Hull { look: Look::Afloat, ..hull }, under);
        }
    }
    board.targets.iter().for_each(|&tile| canvas.mark(tile, sprites::TARGET));
    if let Some(cursor) = board.cursor {
        canvas.frame(cursor, colours::CURSOR);
    }
    board.flares.iter().for_each(|&flare| canvas.flare(flare, flares::origin(grid, buf)));
    canvas.show(theme, buf);
    odds::draw(&readings, grid, theme, buf);
    let illegal = board.hulls.iter().filter(|hull| hull.look == Look::Illegal);
    for tile in illegal.flat_map(|hull| hull.tiles(board.rules)) {
        buf[grid.centre(tile)]
            .set_char('!')
            .set_style(theme.paint(colours::FOAM, colours::BLAZE).bold());
    }
}

/// A square of pixels, in which a line one pixel wide runs round every cell.
struct Canvas {
    grid: Grid,
    /// The distance from one cell to the next.
    pitch: usize,
    side: usize,
    pixels: Vec<Ink>,
    pennant: Ink,
}

impl Canvas {
    fn new(grid: Grid, pennant: Ink) -> Self {
        let pitch = 2 * usize::from(grid.cell.height);
        let side = usize::from(grid.count.0) * pitch + 1;
        Self { grid, pitch, side, pixels: vec![colours::GRID_LINE; side * side], pennant }
    }

    /// Paints the pixel at `(x, y)` from the corner of the line round `tile`, if there is one.
    fn set(&mut self, tile: Tile, (x, y): (usize, usize), ink: Ink) {
        let (x, y) = (usize::from(tile.x) * self.pitch + x, usize::from(tile.y) * self.pitch + y);
        if x < self.side && y < self.side {
            self.pixels[y * self.side + x] = ink;
        }
    }

    fn fill(&mut self, tile: Tile, ink: Ink) {
        for y in 1..self.pitch {
            (1..self.pitch).for_each(|x| self.set(tile, (x, y), ink));
        }
    }

    fn frame(&mut self, tile: Tile, ink: Ink) {
        for along in 0..=self.pitch {
            for edge in [0, self.pitch] {
                self.set(tile, (along, edge), ink);
                self.set(tile, (edge, along), ink);
            }
        }
    }

    /// Paints a ship, but for the share of it that has gone `under`, stern first.
    fn ship(&mut self, Hull { ship, placement, look }: Hull, under: f32) {
        let size = (usize::from(ship.length()) * self.pitch - 1, self.pitch - 1);
        for (along, across, letter) in scaled(sprites::ship(ship.class()), size) {
            let grain = (scatter(along as i32, across as i32) % 100) as f32 / 100.0;
            if 0.7 * along as f32 / size.0 as f32 + 0.3 * grain < under {
                continue;
            }
            let offset = match placement.dir {
                Direction::Across => (1 + along, 1 + across),
                Direction::Down => (1 + across, size.0 - along),
            };
            self.set(placement.at, offset, self.ink(letter, look));
        }
    }

    fn flare(&mut self, flare: Flare, origin: f32) {
        if flare.kind == FlareKind::Shell {
            for (at, ink, _) in flare.trail(origin) {
                self.shade(at, |distance, _| (distance < 0.26).then_some(ink));
            }
        } else {
            let at = (flare.at.x.into(), flare.at.y.into());
            self.shade(at, |distance, pixel| flare.ink(distance, pixel));
        }
    }

    /// Paints the pixels round a place given in cells, by their distance from it in cells.
    fn shade(&mut self, (x, y): (f32, f32), ink: impl Fn(f32, (i32, i32)) -> Option<Ink>) {
        let pitch = self.pitch as f32;
        let [x, y] = [x, y].map(|cells| ((cells + 0.5) * pitch).round() as i32);
        let (reach, last) = ((flares::REACH * pitch) as i32, self.side as i32 - 1);
        let near = |centre: i32| (centre - reach).max(0)..=(centre + reach).min(last);
        for (column, row) in near(y).flat_map(|row| near(x).map(move |column| (column, row))) {
            let distance = ((column - x) as f32).hypot((row - y) as f32) / pitch;
            if let Some(ink) = ink(distance, (column, row)) {
                self.pixels[row as usize * self.side + column as usize] = ink;
            }
        }
    }

    fn mark(&mut self, tile: Tile, sprite: Sprite) {
        let side = self.pitch - 1;
        // Where there is no room for all five pixels, the middle three say as much.
        let size = side.max(sprite.len());
        let crop = (size - side) / 2;
        for (x, y, letter) in scaled(sprite, (size, size)) {
            if (crop..crop + side).contains(&x) && (crop..crop + side).contains(&y) {
                self.set(tile, (1 + x - crop, 1 + y - crop), self.ink(letter, Look::Wreck));
            }
        }
    }

    fn ink(&self, letter: u8, look: Look) -> Ink {
        let livery = look.livery();
        match letter {
            b'h' => livery.hull,
            b'd' => livery.deck,
            b'g' => livery.guns,
            b'p' if look == Look::Afloat => self.pennant,
            b'p' | b'b' => livery.bridge,
            b'r' => colours::BLAZE,
            b'o' => colours::FLAME,
            b'y' => colours::SPARK,
            b'e' => colours::EMBER,
            _ => colours::SPLASH,
        }
    }

    fn show(&self, theme: &Theme, buf: &mut Buffer) {
        let origin = self.grid.origin;
        for (rows, y) in self.pixels.chunks(2 * self.side).zip(origin.y..) {
            let (upper, lower) = rows.split_at(self.side);
            for (column, (&ink, x)) in upper.iter().zip(origin.x..).enumerate() {
                let below = theme.colour(*lower.get(column).unwrap_or(&colours::GRID_LINE));
                buf[(x, y)].set_char('▀').set_fg(theme.colour(ink)).set_bg(below);
            }
        }
    }
}

/// The visible pixels of `sprite` when it is stretched to `(width, height)`.
fn scaled(
    sprite: Sprite,
    (width, height): (usize, usize),
) -> impl Iterator<Item = (usize, usize, u8)> {
    let nearest = |at: usize, of: usize, source: usize| (2 * at + 1) * source / (2 * of);
    (0..height).flat_map(move |y| {
        let row = sprite[nearest(y, height, sprite.len())].as_bytes();
        (0..width)
            .map(move |x| (x, y, row[nearest(x, width, row.len())]))
            .filter(|&(.., letter)| letter != b'.')
    })
}
