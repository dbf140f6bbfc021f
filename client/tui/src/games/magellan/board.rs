//! The maze as far as it is known, and all that is in it, through any viewport.

use std::f64::consts::FRAC_PI_4;

use ironwake_shared::games::magellan::{Agent, CELLS, Edge, Field, Mark, Phase, Point, Weapon};
use ironwake_shared::world::Facing;
use ironwake_shared::{Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::colours::{GOLD, ROUTE, WALL, WOUND, wearer};
use super::viewport::{Spot, Viewport};
use super::{MagellanScreen, Scene, is_playing};
use crate::ui::Theme;

/// Corners, by a bit for each wall that leaves them: north, east, south, west.
const CORNERS: [char; 16] =
    ['·', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

/// The mark of a seat's agent. There are more seats than colours, so each has a letter.
pub(super) fn initial(scene: &Scene, seat: Seat) -> char {
    if scene.is_viewer(seat) { '@' } else { char::from(b'A' + seat.0 % 26) }
}

pub(super) fn draw(screen: &MagellanScreen, scene: &Scene, viewport: Viewport, buf: &mut Buffer) {
    let mut canvas = Canvas { screen, scene, viewport, buf };
    canvas.water();
    canvas.edges();
    if is_playing(scene) {
        canvas.route();
    }
    if let Some(field) = &scene.view.field {
        canvas.pieces(field);
    }
    if let Some(fallen) = scene.view.own.filter(|own| !own.is_alive()) {
        let wounded = scene.theme.paint(WALL, WOUND).bold();
        canvas.put(viewport.piece_spot(fallen.position), 'x', wounded);
    }
    if let Some(cursor) = screen.cursor {
        canvas.fill(viewport.inside(cursor), scene.theme.highlight());
    }
}

struct Canvas<'a> {
    screen: &'a MagellanScreen,
    scene: &'a Scene<'a>,
    viewport: Viewport,
    buf: &'a mut Buffer,
}

impl Canvas<'_> {
    fn put(&mut self, spot: Spot, glyph: char, style: Style) {
        if let Some(cell) = self.viewport.place(spot).and_then(|at| self.buf.cell_mut(at)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    fn fill(&mut self, [(left, top), (right, bottom)]: [Spot; 2], style: Style) {
        let spots = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        for at in spots.filter_map(|spot| self.viewport.place(spot)) {
            if let Some(cell) = self.buf.cell_mut(at) {
                cell.set_style(style);
            }
        }
    }

    /// Shades the blocks of the discrete grid like a chessboard.
    fn water(&mut self) {
        let theme = self.scene.theme;
        self.buf.set_style(self.viewport.area, theme.paint(Theme::RIPPLE, Theme::SEA));
        for block in Tile::grid(CELLS / 2, CELLS / 2).filter(|it| (it.x + it.y) % 2 == 1) {
            let [first, _] = self.viewport.inside(Tile::new(2 * block.x, 2 * block.y));
            let [_, last] = self.viewport.inside(Tile::new(2 * block.x + 1, 2 * block.y + 1));
            self.fill([first, last], theme.paint(Theme::RIPPLE, Theme::SWELL));
        }
    }

    fn mark(&self, cell: Tile, side: Facing) -> Mark {
        match self.scene.view.walls {
            Some(walls) if walls.contains(Edge::of(cell, side)) => Mark::Wall,
            Some(_) => Mark::Open,
            None => self.screen.pilot.chart().mark(cell, side),
        }
    }

    fn edges(&mut self) {
        const SIDE: usize = CELLS as usize + 1;
        let theme = self.scene.theme;
        let mut corners = [[((0, 0), 0); SIDE]; SIDE];
        for (cell, side) in Tile::grid(CELLS, CELLS).flat_map(|it| Facing::ALL.map(|to| (it, to))) {
            let (edge, mark) = (Edge::of(cell, side), self.mark(cell, side));
            let [from, to] = edge.ends().map(|end| self.viewport.spot(end));
            let x = usize::from(cell.x) + usize::from(side == Facing::East);
            let y = usize::from(cell.y) + usize::from(side == Facing::South);
            let ends = if edge.is_horizontal() {
                [(x, y, from, 0b0010), (x + 1, y, to, 0b1000)]
            } else {
                [(x, y, from, 0b0100), (x, y + 1, to, 0b0001)]
            };
            for (x, y, spot, bit) in ends {
                corners[y][x] = (spot, corners[y][x].1 | if mark == Mark::Wall { bit } else { 0 });
            }
            let ([across, down], ink) = match mark {
                Mark::Open => continue,
                Mark::Wall => (theme.glyph(['━', '┃'], ['-', '|']), WALL),
                Mark::Unknown => (theme.glyph(['╌', '╎'], ['.', ':']), Theme::RIPPLE),
            };
            let style = theme.ink(ink);
            (from.0 + 1..to.0).for_each(|x| self.put((x, from.1), across, style));
            (from.1 + 1..to.1).for_each(|y| self.put((from.0, y), down, style));
        }
        for (spot, walls) in corners.into_iter().flatten() {
            let (plain, ink) = if walls == 0 { ('.', Theme::RIPPLE) } else { ('+', WALL) };
            self.put(spot, theme.glyph(CORNERS[walls], plain), theme.ink(ink));
        }
    }

    /// An arrow on each edge that the pilot means to cross.
    fn route(&mut self) {
        let Scene { view, theme, .. } = *self.scene;
        let Some(own) = view.own.filter(Agent::is_alive) else { return };
        let arrows = theme.glyph(['↑', '→', '↓', '←'], ['^', '>', 'v', '<']);
        let mut from = own.position.cell();
        for to in self.screen.pilot.route(view) {
            let mut ways = Facing::ALL.into_iter().zip(arrows);
            if let Some((side, arrow)) = ways.find(|(side, _)| *side == Facing::towards(from, to)) {
                let [a, b] = Edge::of(from, side).ends();
                let middle = Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y));
                self.put(self.viewport.spot(middle), arrow, theme.ink(ROUTE).bold());
            }
            from = to;
        }
    }

    fn pieces(&mut self, field: &Field) {
        let (Scene { theme, view, .. }, viewport) = (self.scene, self.viewport);
        for shot in &field.shots {
            let at = shot.position(&view.rules);
            if at.is_inside() {
                self.put(
                    viewport.piece_spot(at),
                    '*',
                    theme.ink(theme.fleet(wearer(self.scene.viewer, shot.owner))),
                );
            }
        }
        for coin in &field.coins {
            let (x, y) = viewport.piece_spot(coin.position);
            match view.phase() {
                Phase::Discovery => self.put((x, y), theme.glyph('●', 'o'), theme.ink(GOLD)),
                Phase::Acquisition => (x - 1..=x + 1)
                    .for_each(|x| self.put((x, y), '$', theme.paint(Theme::PITCH, GOLD).bold())),
            }
        }
        for (seat, agent) in field.living().filter(|(_, it)| it.weapon == Weapon::Blade) {
            self.blade(seat, agent);
        }
        // Whoever is followed goes on top.
        let followed = field.living().filter(|&(seat, _)| seat == self.screen.followed);
        for (seat, agent) in field.living().chain(followed).collect::<Vec<_>>() {
            let is_hurt = self.screen.hurt.contains(&seat);
            let style = if is_hurt {
                theme.paint(WALL, WOUND).bold()
            } else {
                theme.livery(wearer(self.scene.viewer, seat))
            };
            self.put(viewport.piece_spot(agent.position), initial(self.scene, seat), style);
        }
    }

    /// A stroke from the agent, at least one cell long however small the viewport makes it.
    fn blade(&mut self, seat: Seat, agent: &Agent) {
        const STEPS: [Spot; 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let theme = self.scene.theme;
        let octant = (agent.blade_angle / FRAC_PI_4).round().rem_euclid(8.0) as usize % 8;
        let glyph = theme.glyph(['─', '╲', '│', '╱'], ['=', '\\', '!', '/'])[octant % 4];
        let (hilt, tip) = (agent.position, agent.blade_tip(&self.scene.view.rules));
        let ((x, y), (dx, dy)) = (self.viewport.piece_spot(hilt), STEPS[octant]);
        let (from, to) = (self.viewport.spot(hilt), self.viewport.spot(tip));
        let length = if dy == 0 { to.0 - from.0 } else { to.1 - from.1 };
        for step in 1..=length.abs().max(1) {
            self.put(
                (x + dx * step, y + dy * step),
                glyph,
                theme.ink(theme.fleet(wearer(self.scene.viewer, seat))).bold(),
            );
        }
    }
}
