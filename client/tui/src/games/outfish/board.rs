//! The map, layer by layer.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{Area, Event, HEIGHT, Order, Side, Target, Unit, WIDTH};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::colours::{BEACON, FLAME, FOAM, resource_inks};
use super::layout::Panes;
use super::state::{Attention, Intent};
use super::task::Command;
use super::{OutFishScreen, Scene, is_playing, pieces};
use crate::ui::{Depth, Ink, Theme};

struct Canvas<'a> {
    scene: &'a Scene<'a>,
    panes: &'a Panes,
    buf: &'a mut Buffer,
}

pub(super) fn draw(screen: &OutFishScreen, scene: &Scene, buf: &mut Buffer) {
    let (view, theme, panes) = (scene.view, scene.theme, &screen.panes);
    let mut canvas = Canvas { scene, panes, buf };
    canvas.water();
    let selected = screen.unit(scene);
    if let Some(unit) = selected {
        let proposed = match screen.intent(scene) {
            Some(Intent::FollowAdvice) => {
                screen.advice.order(unit.id).cloned().map(Command::Standing)
            }
            Some(Intent::Perform(task)) => screen.command(scene, unit, task).ok(),
            _ => None,
        };
        match proposed {
            Some(Command::Standing(order)) => canvas.route(unit, &order, BEACON),
            _ => canvas.route(unit, screen.draft.order(view, unit.id), FOAM),
        }
    }
    for wall in view.walls() {
        canvas.rows(pieces::wall(scene, wall, panes.grid.cell), panes.place(wall.at));
    }
    for unit in view.units() {
        let is_selected = selected == Some(unit) && is_playing(scene);
        let colour =
            if is_selected && unit.is_boat() { FOAM } else { theme.fleet(unit.side.seat()) };
        let at = screen.animation.position(unit.id, scene.playhead).unwrap_or(unit.at);
        let place = panes.place(unit.size.at(at));
        canvas.rows(pieces::unit(scene, unit, colour, place.as_size()), place);
        if is_selected && theme.depth == Depth::Mono {
            canvas.buf.set_style(place, Modifier::UNDERLINED);
        }
        if is_playing(scene) && unit.is_boat() && screen.draft.is_idle(view, unit) {
            canvas.corner(place, "?", theme.paint(Theme::PITCH, BEACON).bold());
        } else if is_playing(scene) && unit.is_boat() && screen.trouble(scene, unit).is_some() {
            canvas.corner(place, "!", theme.paint(FOAM, FLAME).bold());
        }
    }
    screen.traces.iter().for_each(|event| canvas.mark(event));
    if scene.outcome.is_none() || screen.attention != Attention::Free {
        canvas.cursor(screen.cursor);
    }
}

impl Canvas<'_> {
    fn rows<'a>(&mut self, rows: impl IntoIterator<Item = impl Into<Line<'a>>>, place: Rect) {
        rows.into_iter().zip(place.rows()).for_each(|(it, row)| it.into().render(row, self.buf));
    }

    /// Writes `text` in the top right corner of `place`.
    fn corner(&mut self, place: Rect, text: &str, style: Style) {
        let span = Span::styled(text, style);
        self.rows([Line::from(span).right_aligned()], place);
    }

    fn water(&mut self) {
        let theme = self.scene.theme;
        for tile in Tile::grid(WIDTH, HEIGHT) {
            let place = self.panes.place(tile);
            // The same under a half turn, like the map.
            let Tile { x, y } = tile.min(Side::East.orient(tile));
            self.buf.set_style(place, theme.paint(Theme::RIPPLE, Theme::SEA));
            // The frame has no room for the columns' numbers, so they lie in the outermost rows.
            if [0, HEIGHT - 1].contains(&tile.y) {
                let number = (tile.x % 3 == 2).then(|| (tile.x + 1).to_string());
                self.rows(number.map(|it| Line::styled(it, theme.ink(FOAM).dim())), place);
            } else if (u16::from(x) * 7 + u16::from(y) * u16::from(y + 12)) % 23 == 0 {
                self.rows(["~"], place);
            }
        }
        for (tile, deposit) in self.scene.view.deposits() {
            let ((ink, water), place) = (resource_inks(deposit.resource), self.panes.place(tile));
            self.buf.set_style(place, theme.paint(ink, water));
            self.rows([" "], place);
            self.rows(pieces::deposit(theme, deposit, self.panes.grid.cell), place);
        }
    }

    /// Dots the way that `order` takes `unit`, and outlines any wall that it is to build.
    fn route(&mut self, unit: Unit, order: &Order, ink: Ink) {
        let theme = self.scene.theme;
        let style = theme.ink(ink);
        for tile in self.scene.view.situation().course(unit, order) {
            self.corner(self.panes.place(tile), theme.glyph("•", "."), style);
        }
        if let &Order::WallLine { from, to } = order {
            let (first, last) = (from.min(to), from.max(to));
            let is_on = |it: &Tile| {
                (first.x..=last.x).contains(&it.x) && (first.y..=last.y).contains(&it.y)
            };
            for tile in Tile::grid(WIDTH, HEIGHT).filter(is_on) {
                let place = self.panes.place(tile);
                self.rows(place.rows().map(|_| Line::styled("::::", style)), place);
            }
        }
    }

    /// Shows a shot or a loss for the length of a round.
    fn mark(&mut self, event: &Event) {
        let (view, theme) = (self.scene.view, self.scene.theme);
        let flame = theme.paint(FOAM, FLAME).bold();
        let (cells, text): (Option<Area>, _) = match *event {
            Event::Fired { unit, target, .. } => {
                if let Some(gunner) = view.unit(unit) {
                    let flash = theme.paint(FLAME, Theme::PITCH).bold();
                    self.corner(self.panes.place(gunner), theme.glyph("»", ">"), flash);
                }
                let hit = match target {
                    Target::Unit(id) => view.unit(id).map(Unit::area),
                    Target::Wall(at) => Some(at.into()),
                };
                (hit, "*")
            }
            Event::Rammed { at, .. } | Event::WallFell { at, decayed: false, .. } => {
                (Some(at.into()), "*")
            }
            Event::Sank(unit) => (Some(unit.area()), theme.glyph("╳╳", "XX")),
            _ => return,
        };
        cells.into_iter().for_each(|cells| self.corner(self.panes.place(cells), text, flame));
    }

    fn cursor(&mut self, tile: Tile) {
        let (view, theme, place) = (self.scene.view, self.scene.theme, self.panes.place(tile));
        if view.unit_at(tile).is_some() && place.height > 1 {
            // A pictured unit would be lost under a solid block.
            let water = theme.colour(Theme::SEA);
            for at in place.positions().filter(|_| theme.depth != Depth::Mono) {
                if self.buf[at].bg == water {
                    self.buf[at].set_bg(theme.colour(Theme::RIPPLE));
                }
            }
        } else {
            self.buf.set_style(place, theme.paint(Theme::PITCH, BEACON));
        }
        if theme.depth == Depth::Mono {
            self.buf.set_style(place, Modifier::REVERSED);
        }
    }
}
