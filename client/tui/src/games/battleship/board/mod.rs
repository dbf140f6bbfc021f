//! One grid and all that lies on it, drawn as finely as the terminal allows.

mod flares;
mod glyphs;
mod inks;
mod odds;
mod pixels;
mod sprites;

use ironwake_shared::games::battleship::{Advice, Mark, Placement, SIZE, Ship, Shot, View, Waters};
use ironwake_shared::{Seat, Tile};
use ratatui::buffer::Buffer;

use super::barrage::{Flare, Sight};
use super::layout::{Grid, LABEL_WIDTH};
use super::placing::Draft;
use crate::ui::{Depth, Theme, Tone};

pub(super) struct Board {
    pub(super) owner: Seat,
    pub(super) waters: Waters,
    pub(super) cursor: Option<Tile>,
    /// The cells that are about to be fired at.
    pub(super) targets: Vec<Tile>,
    /// What the coach says, while the player asks for it.
    pub(super) advice: Option<Advice>,
    pub(super) flares: Vec<Flare>,
    /// The shot that has just landed, during an animation.
    pub(super) landed: Option<Shot>,
    /// Where a click would lay the selected ship.
    berth: Vec<Tile>,
    /// In drawing order.
    hulls: Vec<Hull>,
    /// The cells of the latest volley.
    latest: Vec<Tile>,
}

#[derive(Clone, Copy)]
struct Hull {
    ship: Ship,
    placement: Placement,
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Afloat,
    Selected,
    Illegal,
    Wreck,
}

impl Hull {
    /// The hull's tiles on the grid, which a hostile server's ships may leave.
    fn tiles(self) -> impl Iterator<Item = Tile> {
        self.placement.tiles(self.ship).filter(|tile| tile.x.max(tile.y) < SIZE)
    }
}

impl Board {
    /// The waters of `owner` as `view` shows them.
    pub(super) fn new(view: &View, owner: Seat) -> Self {
        let waters = view.waters(owner);
        let hull = |ship| {
            let look = if waters.is_sunk(ship) { Look::Wreck } else { Look::Afloat };
            Some(Hull { ship, placement: waters.hull(ship)?, look })
        };
        let hulls = Ship::ALL.into_iter().filter_map(hull).collect();
        let latest = (view.shots.iter().rev())
            .skip_while(|shot| shot.by == owner)
            .take_while(|shot| shot.by != owner)
            .map(|shot| shot.at)
            .collect();
        Self {
            owner,
            waters,
            cursor: None,
            targets: Vec::new(),
            advice: None,
            flares: Vec::new(),
            landed: None,
            berth: Vec::new(),
            hulls,
            latest,
        }
    }

    /// Shows `draft` in place of any fleet, with the selected ship on top while it is `editable`.
    pub(super) fn show_draft(&mut self, draft: &Draft, editable: bool) {
        let hull = |(ship, placement)| {
            let look = match draft.fault(ship) {
                _ if ship != draft.selected || !editable => Look::Afloat,
                Some(_) => Look::Illegal,
                None => Look::Selected,
            };
            Hull { ship, placement, look }
        };
        self.hulls = draft.fleet.ships().map(hull).collect();
        self.hulls.sort_by_key(|hull| hull.look != Look::Afloat);
        self.berth = draft.berth().filter(|_| editable).collect();
    }

    /// Whether `tile` is on the cursor's lines, or in the berth under the pointer.
    fn is_sighted(&self, tile: Tile) -> bool {
        self.cursor.is_some_and(|at| at.x == tile.x || at.y == tile.y) || self.berth.contains(&tile)
    }

    /// How much of `ship` has gone under, from 0 to 1, while it is sinking.
    fn foundering(&self, ship: Ship) -> Option<f32> {
        self.flares.iter().find(|it| it.sight == Sight::Sinking(ship)).map(|it| it.progress)
    }

    pub(super) fn draw(&self, grid: Grid, theme: &Theme, buf: &mut Buffer) {
        if grid.scale > 1 && theme.depth > Depth::Mono && !theme.ascii {
            pixels::draw(self, grid, theme, buf);
        } else {
            glyphs::draw(self, grid, theme, buf);
            self.flares.iter().for_each(|&flare| flares::draw(flare, grid, theme, buf));
        }
        self.draw_labels(grid, theme, buf);
    }

    fn draw_labels(&self, grid: Grid, theme: &Theme, buf: &mut Buffer) {
        let style = |aimed| match aimed {
            true => theme.tone(Tone::Warning).bold(),
            false => theme.tone(Tone::Muted),
        };
        for line in 0..SIZE {
            let tile = Tile::new(line, line);
            let centre = grid.centre(tile);
            let (number, letter) = ((line + 1).to_string(), tile.row_letter().to_string());
            let [column, row] = [self.cursor.map(|at| at.x), self.cursor.map(|at| at.y)]
                .map(|aimed| style(aimed == Some(line)));
            buf.set_string(centre.x + 1 - number.len() as u16, grid.area.y - 1, number, column);
            buf.set_string(grid.area.x - LABEL_WIDTH, centre.y, letter, row);
        }
    }

    /// Every cell that has been fired at.
    fn marks(&self) -> impl Iterator<Item = (Tile, Mark)> {
        (Tile::grid(SIZE, SIZE).map(|tile| (tile, self.waters.mark(tile))))
            .filter(|&(_, mark)| mark != Mark::Untried)
    }
}
