//! The map, painted in layers: water, the last round's traces, plans, pieces, and the cursor.

mod animated;
mod canvas;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Order, Orders, Unit};
use ironwake_shared::world::Facing;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use self::canvas::Canvas;
use super::animation::Phase;
use super::colours::{
    BEACON, CHART, DANGER, DEEP, FLAME, FOAM, FOG, MENDED, POINTED, REACH, ROCK, SQUALL, STORM,
    TRENCH,
};
use super::lesson::Lesson;
use super::traces::Traces;
use super::{MothershipScreen, Scene, pieces};
use crate::ui::Theme;

pub(super) fn draw(screen: &MothershipScreen, scene: &Scene, buf: &mut Buffer) {
    let (view, theme, panel) = (scene.view, scene.theme, screen.panes.sea);
    let moment = scene.playhead.and_then(|playhead| screen.animation.at(playhead));
    let title = match moment.map(|moment| moment.phase) {
        _ if screen.viewport.fills(panel) => "",
        Some(Phase::Moves) => "Sea: moves",
        Some(Phase::Fire | Phase::Hits | Phase::Sinkings) => "Sea: fire",
        Some(Phase::Gains) => "Sea: captures and launches",
        None if view.rounds_to_storm() == 0 => "Sea: storm",
        None => "Sea",
    };
    theme.panel(title).render(panel, buf);
    buf.set_style(panel.inner(Margin::new(1, 1)), theme.paint(CHART, DEEP));

    let taken = view.units().map(|unit| unit.at).chain(view.resources().map(|r| r.at)).collect();
    let grid = screen.viewport.grid;
    let mut canvas = Canvas { scene, theme, grid, scale: screen.panes.scale, taken, buf };
    canvas.water();
    canvas.more(panel);
    canvas.rulers(screen.cursor);
    canvas.overview(panel);
    if let Some(moment) = moment {
        canvas.terrain();
        return canvas.play(moment);
    }

    let picked = screen.picked_unit(scene);
    let orders = screen.preview(scene);
    let studied =
        picked.or_else(|| view.unit_at(screen.cursor).filter(|u| !scene.is_viewer(u.owner)));
    let forecast = picked.map(|unit| view.forecast(&orders, unit));
    if let Some(unit) = studied {
        canvas.reach_and_range(unit, forecast.map_or(unit.at, |forecast| forecast.ends_on));
    }
    if screen.shows_danger {
        canvas.danger(picked);
    }
    canvas.terrain();
    // What is past would be mistaken for pieces and plans.
    let is_planning = scene.can_order();
    if is_planning {
        canvas.plans(&orders, picked);
    } else {
        canvas.traces(&screen.traces);
    }
    let beacon = Lesson::of(screen, scene).and_then(|lesson| lesson.tile());
    canvas.pieces(picked, screen.cursor, beacon);
    canvas.taken.insert(screen.cursor);
    if is_planning {
        canvas.planned_damage(&orders);
    } else {
        screen.traces.tags.iter().for_each(|(&tile, &tag)| canvas.trace_tag(tile, tag));
    }
    if let Some(tile) = beacon {
        canvas.beacon(tile);
    }
    canvas.cursor(screen.cursor);
}

impl Canvas<'_> {
    fn water(&mut self) {
        let (view, sight) = (self.scene.view, self.scene.view.sight());
        let is_calm = view.rounds_to_storm() > 0;
        let (swell, wave) = if is_calm { (11, "~") } else { (4, self.theme.glyph("≈", "~~")) };
        for tile in self.grid.tiles() {
            if !sight.covers(tile) {
                self.tint(tile, FOG[parity(tile)]);
                if self.lacks_shades() {
                    self.mark(tile, Theme::RIPPLE, self.theme.glyph("░░░", "///"));
                }
                continue;
            }
            self.tint(tile, [Theme::SEA, Theme::SWELL][parity(tile)]);
            if (usize::from(tile.x) * 3 + usize::from(tile.y) * 7) % swell == 0 {
                self.mark(tile, Theme::RIPPLE, wave);
            }
        }
        for tile in self.grid.tiles() {
            if view.exposure(tile, 0) > 0 {
                self.tint(tile, STORM);
            } else if view.terrain.deeps.contains(&tile) {
                self.tint(tile, TRENCH);
            }
        }
    }

    /// The signs that no shade of water may hide: reefs, deeps, the storm, and where it comes next.
    fn terrain(&mut self) {
        let (view, theme) = (self.scene.view, self.theme);
        for tile in self.grid.tiles() {
            if view.terrain.reefs.contains(&tile) {
                self.fill(tile, ROCK, pieces::reef(theme));
            } else if view.terrain.deeps.contains(&tile) {
                self.fill(tile, CHART, pieces::deep(theme));
            } else if view.exposure(tile, 0) > 0 {
                self.mark(tile, SQUALL, theme.glyph("≈", "~~"));
            } else if view.exposure(tile, 1) > 0 {
                self.mark(tile, SQUALL, "'");
            }
        }
    }

    /// Marks what the enemy can hit, with the most that `picked` could lose there.
    fn danger(&mut self, picked: Option<Unit>) {
        let view = self.scene.view;
        for (at, enemies) in view.threats() {
            let worst = |unit| {
                enemies
                    .iter()
                    .map(|&it| u32::from(view.damage(it, Unit { at, ..unit })))
                    .sum::<u32>()
            };
            let is_in_reach = picked.filter(|&unit| view.reach(unit).any(|tile| tile == at));
            self.tint(at, DANGER);
            self.mark(
                at,
                FLAME,
                &is_in_reach.map_or("!".into(), |unit| format!("!{}", worst(unit))),
            );
        }
    }

    /// Tags each enemy with all that it takes if it stays where it is.
    fn planned_damage(&mut self, orders: &Orders) {
        for (enemy, damage) in self.scene.view.planned_damage(orders) {
            let sinks = i32::from(damage) >= enemy.hp.into();
            let (sign, ink) =
                if sinks { (self.theme.glyph("×", "X"), MENDED) } else { ("?", FLAME) };
            let minus = if damage < 10 { "-" } else { "" };
            self.tag(
                enemy.at,
                &format!("{minus}{damage}{sign}"),
                self.theme.paint(Theme::PITCH, ink),
            );
        }
    }

    /// Shows where `unit` can go, and what it can hit from `from`.
    fn reach_and_range(&mut self, unit: Unit, from: Tile) {
        let dot = if self.lacks_shades() { self.theme.glyph("·", ".") } else { "" };
        for tile in self.scene.view.reach(unit) {
            self.tint(tile, REACH[parity(tile)]);
            self.mark(tile, CHART, dot);
        }
        for tile in self.scene.view.range(unit, from) {
            self.mark(tile, FLAME, "+");
        }
    }

    fn traces(&mut self, traces: &Traces) {
        let across = self.theme.glyph("┄", "-").repeat(self.grid.cell.width.into());
        for (owner, wake) in &traces.wakes {
            for step in wake.windows(2) {
                let sign =
                    if step[0].y == step[1].y { &across } else { self.theme.glyph("┆", ":") };
                self.mark(step[0], self.theme.fleet(*owner), sign);
            }
        }
        for &wreck in &traces.wrecks {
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

    /// Arrows for this round's moves, an initial where each ends, and dots for the rounds after.
    fn plans(&mut self, orders: &Orders, picked: Option<Unit>) {
        let (view, theme) = (self.scene.view, self.theme);
        let (plan, mut ends) = (view.plan(orders), Vec::new());
        for unit in view.own_units().filter(|&unit| Some(unit) != picked).chain(picked) {
            let Some(route @ [.., end]) = plan.get(&unit.id).map(Vec::as_slice) else { continue };
            let ink = if Some(unit) == picked { FOAM } else { theme.fleet(unit.owner) };
            let goal = match view.order(orders, unit.id) {
                Order::Hold => continue,
                Order::Go { to, .. } => to,
                Order::Chase { target } => view.unit(target).map_or(*end, |target| target.at),
            };
            for tile in view.path(Unit { at: *end, ..unit }, goal) {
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
            ends.push((*end, ink, pieces::initial(self.scene, unit)));
        }
        for (end, ink, initial) in ends {
            self.mark(end, ink, &format!("({initial})"));
            self.taken.insert(end);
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
            let Some(place) = self.grid.place(unit.at) else { continue };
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

    /// Brackets around the tile: inside it on open water, else wherever they hide nothing.
    fn cursor(&mut self, tile: Tile) {
        let Some(row) = self.grid.place(tile).and_then(|it| it.rows().next_back()) else {
            return;
        };
        let view = self.scene.view;
        let has_piece = |tile| view.unit_at(tile).is_some() || view.resource_at(tile).is_some();
        let is_snug = !self.scale.is_tall() && row.width < self.scale.tile().width + 2;
        let outside = u16::from(is_snug && has_piece(tile));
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
