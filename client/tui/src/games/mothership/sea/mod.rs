//! The map, painted in layers: water, the last round's traces, plans, pieces, and the cursor.

mod action;
mod figures;
mod margins;

use std::collections::BTreeSet;
use std::iter;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Order, Orders, Unit, path};
use ironwake_shared::world::Facing;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::aftermath::{Aftermath, Tag};
use super::layout::Scale;
use super::lesson::Lesson;
use super::pieces;
use super::playback::Act;
use super::viewport::Viewport;
use super::{MothershipScreen, Scene, commands};
use crate::ui::{Depth, Ink, Theme};

const DEEP: Ink = Ink::new(0x071f36, 233, Color::Black);
const FOG: [Ink; 2] =
    [Ink::new(0x1a232e, 235, Color::Black), Ink::new(0x1e2834, 236, Color::Black)];
const REACH: [Ink; 2] = [Ink::new(0x1a5f94, 25, Color::Blue), Ink::new(0x1e679e, 25, Color::Blue)];
const SHALLOWS: Ink = Ink::new(0x17666b, 23, Color::Blue);
const HARBOUR: Ink = Ink::new(0x3b4d63, 239, Color::Blue);
const POINTED: Ink = Ink::new(0x4a97d1, 32, Color::Cyan);
const BEACON: Ink = Ink::new(0x1f8a4c, 29, Color::Green);
const CHART: Ink = Ink::new(0x7fa8c9, 110, Color::Gray);
const FOAM: Ink = Ink::new(0xffffff, 231, Color::White);
const FLAME: Ink = Ink::new(0xff9a52, 209, Color::LightRed);
const BLOOD: Ink = Ink::new(0xc92f2a, 160, Color::Red);
const MENDED: Ink = Ink::new(0x8ff0a8, 120, Color::LightGreen);

pub(super) fn draw(screen: &MothershipScreen, scene: &Scene, buf: &mut Buffer) {
    let (view, theme, panel) = (scene.view, scene.theme, screen.panes.sea);
    let moment = scene.playhead.and_then(|playhead| screen.playback.at(playhead));
    let title = match moment.map(|moment| moment.act) {
        Some(Act::Moves) => "Sea: moves",
        Some(Act::Fire | Act::Hits | Act::Sinkings) => "Sea: fire",
        Some(Act::Gains) => "Sea: captures and launches",
        None if view.rounds_to_storm() == 0 => "Sea: storm",
        None => "Sea",
    };
    theme.panel(title).render(panel, buf);
    buf.set_style(panel.inner(Margin::new(1, 1)), theme.paint(CHART, DEEP));

    let taken = view.units().map(|unit| unit.at).chain(view.resources().map(|r| r.at)).collect();
    let viewport = &screen.viewport;
    let mut map = Map { scene, theme, viewport, scale: screen.panes.scale, taken, buf };
    map.water();
    map.more(panel);
    map.rulers(screen.cursor);
    if let Some(moment) = moment {
        return map.play(moment);
    }

    let picked = screen.picked_unit(scene);
    let orders = screen.preview(scene);
    let studied =
        picked.or_else(|| view.unit_at(screen.cursor).filter(|u| !scene.is_viewer(u.owner)));
    let forecast = picked.map(|unit| view.forecast(&orders, unit));
    if let Some(unit) = studied {
        map.reach_and_range(unit, forecast.map_or(unit.at, |forecast| forecast.ends_on));
    }
    map.traces(&screen.aftermath);
    if commands(scene) {
        map.plans(&orders, picked);
    }
    let beacon = Lesson::of(screen, scene).and_then(|lesson| lesson.tile(screen, scene));
    map.pieces(picked, screen.cursor, beacon);
    map.taken.insert(screen.cursor);
    let expected = forecast.and_then(|forecast| forecast.hits);
    if let Some((target, damage)) = expected {
        map.tag(target.at, &format!("-{damage}?"), theme.paint(Theme::PITCH, FLAME));
    }
    for (&tile, &tag) in &screen.aftermath.tags {
        if expected.is_none_or(|(target, _)| target.at != tile) {
            map.aftermath_tag(tile, tag);
        }
    }
    if let Some(tile) = beacon {
        map.beacon(tile);
    }
    map.cursor(screen.cursor);
}

struct Map<'a> {
    scene: &'a Scene<'a>,
    theme: &'a Theme,
    viewport: &'a Viewport,
    scale: Scale,
    /// The tiles that a tag must not cover.
    taken: BTreeSet<Tile>,
    buf: &'a mut Buffer,
}

impl Map<'_> {
    /// Whether there are too few colours for shades of water to say anything.
    fn lacks_shades(&self) -> bool {
        self.theme.depth <= Depth::Basic
    }

    /// The middle row of `tile`, which is where signs go.
    fn waterline(&self, tile: Tile) -> Option<Rect> {
        let place = self.viewport.place(tile)?;
        Some(Rect { y: place.y + place.height / 2, height: 1, ..place })
    }

    fn tint(&mut self, tile: Tile, ink: Ink) {
        if let Some(place) = self.viewport.place(tile) {
            self.buf.set_style(place, Style::new().bg(self.theme.colour(ink)));
        }
    }

    /// Writes a sign on open water, in place of any that was there.
    fn mark(&mut self, tile: Tile, ink: Ink, sign: &str) {
        if let Some(row) = self.waterline(tile).filter(|_| !self.taken.contains(&tile)) {
            let indent = usize::from(row.width).saturating_sub(sign.chars().count()) / 2;
            let text = iter::repeat_n(' ', indent).chain(sign.chars()).chain(iter::repeat(' '));
            for (at, sign) in row.intersection(self.buf.area).positions().zip(text) {
                self.buf[at].set_char(sign).set_fg(self.theme.colour(ink));
            }
        }
    }

    fn water(&mut self) {
        let (view, sight) = (self.scene.view, self.scene.view.sight());
        let (swell, calm) = if view.rounds_to_storm() == 0 { (4, false) } else { (11, true) };
        for tile in self.viewport.tiles() {
            if !sight.covers(tile) {
                self.tint(tile, FOG[parity(tile)]);
                if self.lacks_shades() {
                    self.mark(tile, Theme::RIPPLE, self.theme.glyph("░░░", "///"));
                }
                continue;
            }
            self.tint(tile, [Theme::SEA, Theme::SWELL][parity(tile)]);
            if (usize::from(tile.x) * 3 + usize::from(tile.y) * 7) % swell == 0 {
                self.mark(
                    tile,
                    Theme::RIPPLE,
                    if calm { "~" } else { self.theme.glyph("≈", "~~") },
                );
            }
        }
    }

    /// Shows where `unit` can go, and what it can hit from `from`.
    fn reach_and_range(&mut self, unit: Unit, from: Tile) {
        for tile in self.scene.view.reach(unit) {
            self.tint(tile, REACH[parity(tile)]);
            self.mark(
                tile,
                CHART,
                if self.lacks_shades() { self.theme.glyph("·", ".") } else { "" },
            );
        }
        for tile in self.scene.view.range(unit, from) {
            self.mark(tile, FLAME, "+");
        }
    }

    fn traces(&mut self, aftermath: &Aftermath) {
        let across = self.theme.glyph("┄", "-").repeat(self.scale.tile().width.into());
        for (owner, wake) in &aftermath.wakes {
            for step in wake.windows(2) {
                let sign =
                    if step[0].y == step[1].y { &across } else { self.theme.glyph("┆", ":") };
                self.mark(step[0], self.theme.fleet(*owner), sign);
            }
        }
        for &wreck in &aftermath.wrecks {
            let Some(row) = self.waterline(wreck.at) else { continue };
            let (cross, initial) = (self.theme.glyph('×', 'X'), pieces::initial(self.scene, wreck));
            let (sign, style) =
                (format!("{cross}{initial}{cross}"), self.theme.paint(FLAME, Theme::PITCH));
            if self.taken.insert(wreck.at) {
                Line::from(Span::styled(sign, style)).centered().render(row, self.buf);
            } else {
                self.tag(wreck.at, &sign, style);
            }
        }
    }

    /// Arrows for this round's moves and dots for the rounds after, the picked unit's on top.
    fn plans(&mut self, orders: &Orders, picked: Option<Unit>) {
        let (view, theme) = (self.scene.view, self.theme);
        let plan = view.plan(orders);
        for unit in view.own_units().filter(|&unit| Some(unit) != picked).chain(picked) {
            let Some(route @ [.., end]) = plan.get(&unit.id).map(Vec::as_slice) else { continue };
            let ink = if Some(unit) == picked { FOAM } else { theme.fleet(unit.owner) };
            let goal = match view.order(orders, unit.id) {
                Order::Hold => continue,
                Order::Go { to, .. } => to,
                Order::Chase { target } => view.unit(target).map_or(*end, |target| target.at),
            };
            for tile in path(*end, goal) {
                self.mark(tile, ink, theme.glyph("∙", "."));
            }
            self.mark(goal, ink, theme.glyph("○", "o"));
            for step in route.windows(2) {
                let arrow = match Facing::towards(step[0], step[1]) {
                    Facing::North => theme.glyph("↑", "^"),
                    Facing::East => theme.glyph("→", ">"),
                    Facing::South => theme.glyph("↓", "v"),
                    Facing::West => theme.glyph("←", "<"),
                };
                self.mark(step[1], ink, arrow);
            }
        }
    }

    fn pieces(&mut self, picked: Option<Unit>, cursor: Tile, beacon: Option<Tile>) {
        let view = self.scene.view;
        for resource in view.resources() {
            self.resource(resource, view.unit_at(resource.at).is_some());
        }
        let lit = beacon.map(|tile| (tile, BEACON)).into_iter().chain([(cursor, POINTED)]);
        for (tile, ink) in lit {
            // A tint would wash out the resource's own colours, unless a unit hides them anyway.
            if view.resource_at(tile).is_none() || view.unit_at(tile).is_some() {
                self.tint(tile, ink);
            }
        }
        for unit in view.units() {
            let Some(place) = self.viewport.place(unit.at) else { continue };
            let mut emphasis = Modifier::empty();
            emphasis.set(Modifier::UNDERLINED, view.resource_at(unit.at).is_some());
            emphasis.set(Modifier::REVERSED, Some(unit) == picked);
            self.unit(unit, place, emphasis);
        }
    }

    /// An arrow at the tile that a lesson speaks of, from whichever side has open water.
    fn beacon(&mut self, tile: Tile) {
        let arrows = self.theme.glyph(["◀━━", "━━▶", " ▲ ", " ▼ "], ["<==", "==>", " ^ ", " v "]);
        let mut sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().zip(arrows);
        let free = sides.find_map(|((dx, dy), arrow)| {
            let beside = tile.offset(dx, dy).filter(|beside| !self.taken.contains(beside))?;
            Some((self.waterline(beside)?, arrow))
        });
        if let Some((row, arrow)) = free {
            let arrow = Span::styled(arrow, self.theme.paint(Theme::PITCH, MENDED).bold());
            Line::from(arrow).centered().render(row, self.buf);
        }
    }

    fn aftermath_tag(&mut self, tile: Tile, tag: Tag) {
        let good = Style::new().fg(self.theme.colour(MENDED));
        match tag {
            Tag::Hurt(damage) => {
                self.tag(tile, &format!("-{damage}"), self.theme.paint(FOAM, BLOOD))
            }
            Tag::Repaired(amount) => self.tag(tile, &format!("+{amount}"), good),
            Tag::Captured => self.tag(tile, "cap", good),
            Tag::Built => self.tag(tile, "new", good),
        }
    }

    /// Writes a few characters against the piece on `tile`: on free water beside it, or in a tile
    /// that is tall enough, over its own silhouette.
    fn tag(&mut self, tile: Tile, text: &str, style: Style) {
        let Some(place) = self.viewport.place(tile) else { return };
        let line = Line::from(Span::styled(text, style.add_modifier(Modifier::BOLD)));
        if self.scale != Scale::Small {
            return line.right_aligned().render(Rect { height: 1, ..place }, self.buf);
        }
        let free = [(1, 0), (-1, 0), (0, -1), (0, 1)].into_iter().find_map(|(dx, dy)| {
            let beside = tile.offset(dx, dy).filter(|beside| !self.taken.contains(beside))?;
            Some((beside, self.waterline(beside)?))
        });
        if let Some((beside, row)) = free {
            self.mark(beside, CHART, "");
            self.taken.insert(beside);
            if beside.x == tile.x + 1 { line } else { line.right_aligned() }.render(row, self.buf);
        }
    }

    /// Brackets around the tile: inside it on open water, else wherever they hide nothing.
    fn cursor(&mut self, tile: Tile) {
        let Some(row) = self.viewport.place(tile).and_then(|it| it.rows().next_back()) else {
            return;
        };
        let view = self.scene.view;
        let has_piece = |tile| view.unit_at(tile).is_some() || view.resource_at(tile).is_some();
        let outside = u16::from(has_piece(tile) && !self.scale.is_tall());
        let style = self.theme.paint(FOAM, POINTED).add_modifier(Modifier::BOLD);
        for (dx, x, bracket) in [(-1, row.x - outside, "["), (1, row.right() - 1 + outside, "]")] {
            if outside == 0 || tile.offset(dx, 0).is_none_or(|beside| !self.taken.contains(&beside))
            {
                Span::styled(bracket, style).render(Rect { x, width: 1, ..row }, self.buf);
            } else {
                let badge = row.inner(Margin::new(row.width.saturating_sub(3) / 2, 0));
                self.buf.set_style(badge, Modifier::REVERSED);
            }
        }
    }
}

/// Which of two shades a tile takes, so that tiles can be counted.
fn parity(tile: Tile) -> usize {
    usize::from((tile.x ^ tile.y) & 1)
}
