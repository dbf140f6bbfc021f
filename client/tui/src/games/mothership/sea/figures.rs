//! Units and resources on the map, as text or as pictures according to the scale.

use ironwake_shared::games::mothership::{Resource, Site, Unit};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{CHART, HARBOUR, Map, SHALLOWS};
use crate::games::mothership::{pieces, sprites};

impl Map<'_> {
    /// Under a unit, only the colour of its water shows.
    pub(super) fn resource(&mut self, resource: Resource, is_covered: bool) {
        let Resource { site, owner, at, .. } = resource;
        self.tint(at, if site == Site::Island { SHALLOWS } else { HARBOUR });
        let Some(place) = self.viewport.place(at).filter(|_| !is_covered) else { return };
        self.wipe(place);
        if !self.has_pictures() {
            return self.rows(pieces::resource(self.theme, site, owner, self.scale), place);
        }
        let sprite = sprites::site(site, self.scale);
        sprites::paint(sprite, CHART, false, self.theme, place.as_position(), self.buf);
        let flag = owner.map(|seat| pieces::flag(self.theme, seat).into());
        self.rows(flag.into_iter().collect(), place);
    }

    /// `emphasis` goes on its badge.
    pub(super) fn unit(&mut self, unit: Unit, place: Rect, emphasis: Modifier) {
        self.wipe(place);
        let mut rows = if self.has_pictures() {
            self.hull(unit, place, 0);
            vec![pieces::plate(self.scene, unit).into()]
        } else {
            pieces::unit(self.scene, unit, self.scale)
        };
        let spans = rows.iter_mut().flat_map(|row: &mut Line| &mut row.spans);
        for span in spans.filter(|span| span.style.bg.is_some()) {
            span.style = span.style.add_modifier(emphasis);
        }
        self.rows(rows, place);
    }

    /// A unit that has gone `depth` of the way under.
    pub(super) fn founder(&mut self, unit: Unit, place: Rect, depth: f32) {
        if self.has_pictures() {
            self.hull(unit, place, (depth * f32::from(place.height - 1)) as u16);
        } else {
            self.unit(unit, place, Modifier::DIM | Modifier::CROSSED_OUT);
        }
    }

    fn has_pictures(&self) -> bool {
        self.scale.is_tall() && !self.theme.ascii
    }

    /// Each fleet heads away from its own side of the board.
    fn hull(&mut self, unit: Unit, place: Rect, rows_under: u16) {
        let (view, sprite) = (self.scene.view, sprites::unit(unit.kind, self.scale));
        let heads_west =
            view.player(unit.owner).is_some_and(|it| it.start.x > view.board.centre().x);
        let afloat = &sprite[..sprite.len().saturating_sub(2 * usize::from(rows_under))];
        let corner = Rect { y: place.y + rows_under, ..place }.as_position();
        let ink = self.theme.fleet(unit.owner);
        sprites::paint(afloat, ink, heads_west, self.theme, corner, self.buf);
    }

    /// Clears the signs on the water, which would show through a picture.
    fn wipe(&mut self, place: Rect) {
        for at in place.intersection(self.buf.area).positions() {
            self.buf[at].set_char(' ');
        }
    }

    /// Centres `rows` at the foot of `place`.
    fn rows(&mut self, rows: Vec<Line>, place: Rect) {
        for (line, row) in rows.into_iter().rev().zip(place.rows().rev()) {
            line.centered().render(row, self.buf);
        }
    }
}
