//! The map while a round plays out: ships under way, shells, blasts and flags.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::Event;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::canvas::Canvas;
use crate::games::mothership::animation::{Figure, Moment, Phase};
use crate::games::mothership::colours::{BLOOD, FLAME, FOAM};
use crate::games::mothership::traces::Traces;
use crate::ui::Ink;

impl Canvas<'_> {
    pub(super) fn play(&mut self, moment: Moment) {
        let Moment { phase, progress, .. } = moment;
        let figures: Vec<_> = moment.figures().collect();
        self.taken = figures.iter().map(|figure| figure.unit.at).collect();
        for resource in moment.resources() {
            self.resource(resource, self.taken.contains(&resource.at));
            self.taken.insert(resource.at);
        }
        let tags = Traces::of(moment.events().filter(|_| phase != Phase::Fire)).tags;
        for &tile in tags.keys().filter(|_| phase == Phase::Hits) {
            self.tint(tile, if progress < 0.3 { FLAME } else { BLOOD });
        }
        for &Figure { unit, next, share } in &figures {
            let is_sinking = phase == Phase::Sinkings && unit.hp <= 0;
            let Some(place) = self.between(unit.at, next, share) else { continue };
            if !is_sinking {
                self.unit(unit, place, Modifier::empty());
            } else if progress < 0.6 {
                self.sinking(unit, place, progress / 0.6);
            }
        }
        let theme = self.theme;
        for event in moment.events() {
            let (tile, ink, sign) = match *event {
                Event::Shot { by, target, .. } if phase == Phase::Fire => {
                    self.shell(by.map(|unit| unit.at), target.map(|unit| unit.at), progress);
                    continue;
                }
                Event::Clashed { at, .. } => (at, FOAM, theme.glyph('×', 'x')),
                Event::Shot { target: Some(unit), .. } | Event::Storm { unit, .. } => {
                    (unit.at, FLAME, '*')
                }
                Event::Sunk { unit } => (unit.at, FOAM, theme.glyph('°', 'o')),
                Event::Captured { by, at, .. } => (at, theme.fleet(by), '+'),
                Event::Neutralised { at, .. } => (at, FOAM, '+'),
                Event::Built { unit } => (unit.at, FOAM, '~'),
                _ => continue,
            };
            self.burst(tile, ink, sign, progress);
        }
        for (tile, tag) in tags {
            self.trace_tag(tile, tag);
        }
    }

    /// The place of something that is `share` of the way from one tile to another.
    fn between(&self, from: Tile, to: Tile, share: f32) -> Option<Rect> {
        let from = self.grid.place(from)?;
        let to = self.grid.place(to).unwrap_or(from);
        let mix =
            |a: u16, b: u16| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u16;
        Some(Rect { x: mix(from.x, to.x), y: mix(from.y, to.y), ..from })
    }

    /// A shell in flight. If fog hides either end, only the other is marked, with no bearing.
    fn shell(&mut self, from: Option<Tile>, to: Option<Tile>, progress: f32) {
        let (Some(from), Some(to)) = (from, to) else {
            return from.or(to).into_iter().for_each(|tile| self.burst(tile, FLAME, '!', 0.0));
        };
        let trail = [(0.3, FLAME, ('·', '.')), (0.15, FLAME, ('•', '.')), (0.0, FOAM, ('●', '*'))];
        for (lag, ink, (unicode, ascii)) in trail {
            if let Some(place) = self.between(from, to, progress - lag).filter(|_| progress >= lag)
            {
                let middle = Position::new(place.x + place.width / 2, place.y + place.height / 2);
                self.spark(middle, ink, self.theme.glyph(unicode, ascii));
            }
        }
    }

    /// A ring of sparks or spray that spreads from `tile`.
    fn burst(&mut self, tile: Tile, ink: Ink, sign: char, progress: f32) {
        const CORNERS: [(f32, f32); 4] = [(0.7, 0.7), (-0.7, 0.7), (-0.7, -0.7), (0.7, -0.7)];
        const SIDES: [(f32, f32); 4] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        let Some(place) = self.grid.place(tile) else { return };
        let along = |start: u16, size: u16, towards: f32| {
            let size = f32::from(size);
            (f32::from(start) + size * (0.5 + towards * (0.55 + progress / 2.0))) as u16
        };
        for (dx, dy) in SIDES.into_iter().chain(CORNERS) {
            let at =
                Position::new(along(place.x, place.width, dx), along(place.y, place.height, dy));
            self.spark(at, ink, sign);
        }
    }

    fn spark(&mut self, at: Position, ink: Ink, sign: char) {
        if let Some(cell) = self.buf.cell_mut(at).filter(|_| self.grid.area().contains(at)) {
            cell.set_char(sign).set_fg(self.theme.colour(ink));
        }
    }
}
