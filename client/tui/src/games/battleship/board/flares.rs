//! Shells, splashes and blasts: as shapes on a picture, and as a few frames of characters.

use std::f32::consts::PI;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::games::battleship::animation::{Flare, FlareKind};
use crate::games::battleship::colours::{BLAZE, FLAME, FOAM, SMOKE, SPARK, SPLASH};
use crate::games::battleship::layout;
use crate::ui::seascape::scatter;
use crate::ui::{Grid, Ink, Theme};

/// No shape reaches further than this many cells from its centre.
pub(super) const REACH: f32 = 1.5;
/// A shell and its trail, each with how far it lags in the flight.
const TRAIL: [(f32, Ink, char); 4] =
    [(0.18, SMOKE, '.'), (0.12, BLAZE, '.'), (0.06, FLAME, '+'), (0.0, SPARK, '*')];

type Frames = [([&'static str; 3], Ink); 4];

#[rustfmt::skip]
const SPLASH_FRAMES: Frames = [
    (["       ", "   o   ", "       "], FOAM),
    (["  \\|/  ", "  (O)  ", "       "], FOAM),
    (["  .'.  ", " (( )) ", "  '.'  "], FOAM),
    ([" .   . ", "(     )", " '   ' "], SPLASH),
];

#[rustfmt::skip]
const BLAST_FRAMES: Frames = [
    (["       ", "  >*<  ", "       "], FOAM),
    (["  \\|/  ", " -=*=- ", "  /|\\  "], SPARK),
    ([" \\ ^ / ", "-* X *-", " / v \\ "], FLAME),
    ([".  '  .", "       ", "'  .  '"], FLAME),
];

impl Flare {
    /// The parts of a shell that comes in from the `origin` column, with their places in cells.
    pub(super) fn trail(self, origin: f32) -> impl Iterator<Item = ((f32, f32), Ink, char)> {
        let (x, y) = (f32::from(self.at.x), f32::from(self.at.y));
        let flown = TRAIL.into_iter().filter(move |&(lag, ..)| lag <= self.progress);
        flown.map(move |(lag, ink, glyph)| {
            let along = self.progress - lag;
            let lift = (along * PI).sin() * y.min(2.0);
            ((origin + (x - origin) * along, y - lift), ink, glyph)
        })
    }

    /// The colour of a splash or a blast at a `pixel` that is `distance` cells from its centre.
    pub(super) fn ink(self, distance: f32, pixel: (i32, i32)) -> Option<Ink> {
        let grain = (scatter(pixel.0, pixel.1) % 100) as f32 / 100.0;
        let age = self.progress;
        // Both thin out as they grow.
        let is_left = grain > 2.0 * age - 1.0;
        match self.kind {
            FlareKind::Splash => {
                let ring = |radius: f32| (distance - radius).abs() < 0.12;
                let crest = (distance < 0.45 - age || ring(0.3 + age)).then_some(FOAM);
                crest.or(ring(1.1 * age - 0.15).then_some(SPLASH)).filter(|_| is_left)
            }
            FlareKind::Blast => {
                let depth = distance / ((0.45 + 0.8 * age.sqrt()) * (0.8 + 0.3 * grain));
                let heat = [FOAM, SPARK, FLAME, BLAZE, SMOKE];
                let cooled = (depth * 2.6 + age * 2.8) as usize;
                (depth < 1.0 && is_left).then(|| heat[cooled.min(heat.len() - 1)])
            }
            FlareKind::Shell | FlareKind::Sinking(_) => None,
        }
    }
}

/// The column from which shells reach `grid`: the side that faces the other board.
pub(super) fn origin(grid: Grid, buf: &Buffer) -> f32 {
    if grid.origin.x < buf.area.x + buf.area.width / 2 { f32::from(grid.count.0 - 1) } else { 0.0 }
}

/// Draws `flare` in characters, over a finished board.
pub(super) fn draw(flare: Flare, grid: Grid, theme: &Theme, buf: &mut Buffer) {
    let (centre, cell, origin) = (grid.centre(flare.at), grid.rect(flare.at), origin(grid, buf));
    let bounds = Rect::from((grid.origin, layout::size(grid.count.0, cell.height).into()));
    let mut put = |(dx, dy): (i16, i16), glyph: char, ink: Ink| {
        let at = Position::new(centre.x.wrapping_add_signed(dx), centre.y.wrapping_add_signed(dy));
        if glyph != ' ' && bounds.contains(at) {
            buf[at].set_char(glyph).set_style(theme.ink(ink).bold());
        }
    };
    let frames = match flare.kind {
        FlareKind::Splash => &SPLASH_FRAMES,
        FlareKind::Blast => &BLAST_FRAMES,
        FlareKind::Sinking(_) => return,
        FlareKind::Shell => {
            for ((x, y), ink, glyph) in flare.trail(origin) {
                let dx = (x - f32::from(flare.at.x)) * f32::from(cell.width);
                let dy = (y - f32::from(flare.at.y)) * f32::from(cell.height);
                put((dx.round() as i16, dy.round() as i16), glyph, ink);
            }
            return;
        }
    };
    let (rows, ink) =
        frames[((flare.progress * frames.len() as f32) as usize).min(frames.len() - 1)];
    for (row, dy) in rows.into_iter().zip(-1..) {
        row.chars().zip(-3..).for_each(|(glyph, dx)| put((dx, dy), glyph, ink));
    }
}
