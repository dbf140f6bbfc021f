//! The strokes that the map is drawn with: signs, tags, pieces and rulers.

use std::collections::BTreeSet;
use std::iter;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Resource, Site, Unit};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::games::mothership::colours::{BLOOD, CHART, DEEP, FOAM, HARBOUR, MENDED, SHALLOWS};
use crate::games::mothership::layout::Scale;
use crate::games::mothership::traces::Tag;
use crate::games::mothership::viewport::RULER;
use crate::games::mothership::{Scene, pieces, sprites};
use crate::ui::{Depth, Grid, Ink, Theme, Tone};

pub(super) struct Canvas<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) theme: &'a Theme,
    pub(super) grid: Grid,
    pub(super) scale: Scale,
    /// The tiles that a tag must not cover.
    pub(super) taken: BTreeSet<Tile>,
    pub(super) buf: &'a mut Buffer,
}

impl Canvas<'_> {
    /// Whether there are too few colours for shades of water to say anything.
    pub(super) fn lacks_shades(&self) -> bool {
        self.theme.depth <= Depth::Basic
    }

    /// The middle row of `tile`, which is where signs go.
    pub(super) fn waterline(&self, tile: Tile) -> Option<Rect> {
        let place = self.grid.place(tile)?;
        Some(Rect { y: place.y + place.height / 2, height: 1, ..place })
    }

    pub(super) fn tint(&mut self, tile: Tile, ink: Ink) {
        if let Some(place) = self.grid.place(tile) {
            self.buf.set_style(place, Style::new().bg(self.theme.colour(ink)));
        }
    }

    /// Writes a sign on open water, in place of any that was there.
    pub(super) fn mark(&mut self, tile: Tile, ink: Ink, sign: &str) {
        if let Some(row) = self.waterline(tile).filter(|_| !self.taken.contains(&tile)) {
            let indent = usize::from(row.width).saturating_sub(sign.chars().count()) / 2;
            let text = iter::repeat_n(' ', indent).chain(sign.chars()).chain(iter::repeat(' '));
            for (at, sign) in row.intersection(self.buf.area).positions().zip(text) {
                self.buf[at].set_char(sign).set_fg(self.theme.colour(ink));
            }
        }
    }

    /// Repeats a sign on every row of open water.
    pub(super) fn fill(&mut self, tile: Tile, ink: Ink, sign: &str) {
        let Some(place) = self.grid.place(tile).filter(|_| !self.taken.contains(&tile)) else {
            return;
        };
        self.wipe(place);
        let wide = String::from_iter(
            sign.chars().cycle().take(usize::from(place.width.saturating_sub(2).max(3))),
        );
        self.rows(vec![Line::styled(wide, self.theme.ink(ink)); place.height.into()], place);
    }

    pub(super) fn trace_tag(&mut self, tile: Tile, tag: Tag) {
        let good = self.theme.ink(MENDED);
        match tag {
            Tag::Hurt(damage) => {
                self.tag(tile, &format!("-{damage}"), self.theme.paint(FOAM, BLOOD))
            }
            Tag::Repaired(amount) => self.tag(tile, &format!("+{amount}"), good),
            Tag::Captured => self.tag(tile, "cap", good),
            Tag::Built => self.tag(tile, "new", good),
        }
    }

    /// Writes a few characters against the piece on `tile`: above its badge if there is a row for
    /// that, or else on water beside it that touches no other unit, or else over the badge.
    pub(super) fn tag(&mut self, tile: Tile, text: &str, style: Style) {
        let Some(place) = self.grid.place(tile) else { return };
        let line = Line::from(Span::styled(text, style.add_modifier(Modifier::BOLD)));
        let view = self.scene.view;
        let is_clear = |beside: &Tile| {
            let is_alone = view.units().all(|it| it.at == tile || it.at.distance(*beside) > 1);
            place.height == 1
                && is_alone
                && !self.taken.contains(beside)
                && !view.terrain.reefs.contains(beside)
        };
        let mut sides = [(1, 0), (-1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter_map(|(dx, dy)| tile.offset(dx, dy));
        let free = sides.find(is_clear).and_then(|beside| Some((beside, self.waterline(beside)?)));
        let Some((beside, row)) = free else {
            let line = if place.height > 1 { line.right_aligned() } else { line.centered() };
            return line.render(Rect { height: 1, ..place }, self.buf);
        };
        self.mark(beside, CHART, "");
        self.taken.insert(beside);
        if beside.x == tile.x + 1 { line } else { line.right_aligned() }.render(row, self.buf);
    }

    /// Under a unit, only the colour of its water shows.
    pub(super) fn resource(&mut self, resource: Resource, is_covered: bool) {
        let Resource { site, owner, at, .. } = resource;
        self.tint(at, if site == Site::Island { SHALLOWS } else { HARBOUR });
        let Some(place) = self.grid.place(at).filter(|_| !is_covered) else { return };
        self.wipe(place);
        if !self.has_pictures() {
            return self.rows(pieces::resource(self.theme, site, owner, self.scale), place);
        }
        let sprite = sprites::site(site, self.scale);
        sprites::paint(sprite, CHART, false, self.theme, self.corner(place), self.buf);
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
    pub(super) fn sinking(&mut self, unit: Unit, place: Rect, depth: f32) {
        if self.has_pictures() {
            self.hull(unit, place, (depth * f32::from(self.scale.tile().height - 1)) as u16);
        } else {
            self.unit(unit, place, Modifier::DIM | Modifier::CROSSED_OUT);
        }
    }

    /// Where a picture begins, to stand centred at the foot of `place`.
    fn corner(&self, place: Rect) -> Position {
        let Size { width, height } = self.scale.tile();
        Position::new(
            place.x + place.width.saturating_sub(width) / 2,
            place.bottom().saturating_sub(height),
        )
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
        let corner = self.corner(Rect { y: place.y + rows_under, ..place });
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

    pub(super) fn rulers(&mut self, cursor: Tile) {
        let (grid, columns, rows) = (self.grid.origin, self.grid.columns(), self.grid.rows());
        let lit = self.theme.paint(FOAM, DEEP).add_modifier(Modifier::BOLD | Modifier::REVERSED);
        let label = |text, is_lit| Span::styled(text, if is_lit { lit } else { Style::new() });
        for x in columns.clone() {
            let Some(place) = self.grid.place(Tile::new(x, rows.start)) else { continue };
            let number = label((u16::from(x) + 1).to_string(), x == cursor.x);
            Line::from(number)
                .centered()
                .render(Rect { y: grid.y - 1, height: 1, ..place }, self.buf);
        }
        for tile in rows.clone().map(|y| Tile::new(columns.start, y)) {
            let Some(row) = self.waterline(tile) else { continue };
            let place = Rect { x: grid.x - RULER + 1, width: 1, ..row };
            label(tile.row_letter().to_string(), tile.y == cursor.y).render(place, self.buf);
        }
    }

    /// Lists the units that are off screen, after an arrow for each direction, Motherships first.
    pub(super) fn overview(&mut self, panel: Rect) {
        let (columns, rows) = (self.grid.columns(), self.grid.rows());
        let way = |Tile { x, y }| {
            let beyond = [y < rows.start, y >= rows.end, x < columns.start, x >= columns.end];
            beyond.into_iter().position(|it| it)
        };
        let units = self.scene.view.units().filter_map(|unit| Some((way(unit.at)?, unit)));
        let mut units = Vec::from_iter(units);
        let Some(row) = panel.inner(Margin::new(1, 1)).rows().next_back() else { return };
        units.sort_by_key(|&(_, unit)| unit.number() > 0);
        let left_out =
            units.split_off(units.len().min(usize::from(row.width.saturating_sub(12) / 4))).len();
        units.sort_by_key(|&(way, _)| way);
        let arrows = self.theme.glyph([" ▲", " ▼", " ◀", " ▶"], [" ^", " v", " <", " >"]);
        let mut line = Line::default();
        for group in units.chunk_by(|a, b| a.0 == b.0) {
            line.push_span(Span::styled(arrows[group[0].0], self.theme.ink(FOAM)));
            line.extend(group.iter().flat_map(|it| [" ".into(), pieces::badge(self.scene, it.1)]));
        }
        line.extend((left_out > 0).then(|| Span::raw(format!(" +{left_out}"))));
        line.render(row, self.buf);
    }

    /// Arrows on each border beyond which the board goes on.
    pub(super) fn more(&mut self, panel: Rect) {
        let (board, columns, rows) = (self.scene.view.board, self.grid.columns(), self.grid.rows());
        let [up, down, left, right] = self.theme.glyph(["▲", "▼", "◀", "▶"], ["^", "v", "<", ">"]);
        let style = self.theme.tone(Tone::Accent).add_modifier(Modifier::BOLD);
        let bottom = panel.bottom().saturating_sub(1);
        for (hidden, arrow, y) in
            [(rows.start, up, panel.y), (board.height - rows.end, down, bottom)]
        {
            let border = Rect { y, height: 1, ..panel }.inner(Margin::new(1, 0));
            if hidden > 0 {
                let count = Span::styled(format!(" {arrow}{hidden} "), style);
                Line::from(count).right_aligned().render(border, self.buf);
            }
        }
        let far = panel.right().saturating_sub(1);
        for (hidden, arrow, x) in
            [(columns.start, left, panel.x), (board.width - columns.end, right, far)]
        {
            for quarter in (1..4).filter(|_| hidden > 0) {
                let place = Rect::new(x, panel.y + panel.height / 4 * quarter, 1, 1);
                Span::styled(arrow, style).render(place, self.buf);
            }
        }
    }
}
