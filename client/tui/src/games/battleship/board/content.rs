//! What is on one grid, however it is drawn.

use ironwake_shared::games::battleship::{
    Advice, Mark, Placement, Rules, Ship, Shot, View, Waters,
};
use ironwake_shared::{Seat, Tile};

use crate::games::battleship::animation::{Flare, FlareKind};
use crate::games::battleship::colours::Look;
use crate::games::battleship::draft::Draft;

pub(crate) struct Board {
    pub(crate) owner: Seat,
    pub(super) rules: Rules,
    pub(crate) waters: Waters,
    pub(crate) cursor: Option<Tile>,
    /// The cells that are about to be fired at.
    pub(crate) targets: Vec<Tile>,
    /// What the coach says, while the player asks for it.
    pub(crate) advice: Option<Advice>,
    pub(crate) flares: Vec<Flare>,
    /// The shot that has just landed, during an animation.
    pub(crate) landed: Option<Shot>,
    /// Where a click would lay the selected ship.
    pub(super) preview: Vec<Tile>,
    /// In drawing order.
    pub(super) hulls: Vec<Hull>,
    /// The cells of the latest volley.
    pub(super) latest: Vec<Tile>,
}

#[derive(Clone, Copy)]
pub(super) struct Hull {
    pub(super) ship: Ship,
    pub(super) placement: Placement,
    pub(super) look: Look,
}

impl Hull {
    /// The hull's tiles on the grid, which a hostile server's ships may leave.
    pub(super) fn tiles(self, rules: Rules) -> impl Iterator<Item = Tile> {
        self.placement.tiles(self.ship).filter(move |&tile| rules.has(tile))
    }
}

impl Board {
    /// The waters of `owner` as `view` shows them.
    pub(crate) fn new(view: &View, owner: Seat) -> Self {
        let waters = view.waters(owner);
        let hull = |ship| {
            let look = if waters.is_sunk(ship) { Look::Wreck } else { Look::Afloat };
            Some(Hull { ship, placement: waters.hull(ship)?, look })
        };
        let hulls = view.rules.ships().each().filter_map(hull).collect();
        let latest = (view.shots.iter().rev())
            .skip_while(|shot| shot.by == owner)
            .take_while(|shot| shot.by != owner)
            .map(|shot| shot.at)
            .collect();
        Self {
            owner,
            rules: view.rules,
            waters,
            cursor: None,
            targets: Vec::new(),
            advice: None,
            flares: Vec::new(),
            landed: None,
            preview: Vec::new(),
            hulls,
            latest,
        }
    }

    /// Shows `draft` in place of any fleet, with the selected ship on top while it is `editable`.
    pub(crate) fn show_draft(&mut self, draft: &Draft, editable: bool) {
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
        self.preview = draft.preview().filter(|_| editable).collect();
    }

    /// Whether `tile` is on the cursor's lines, or in the preview under the pointer.
    pub(super) fn is_sighted(&self, tile: Tile) -> bool {
        self.cursor.is_some_and(|at| at.x == tile.x || at.y == tile.y)
            || self.preview.contains(&tile)
    }

    /// How much of `ship` has gone under, from 0 to 1, while it is sinking.
    pub(super) fn sinking(&self, ship: Ship) -> Option<f32> {
        self.flares.iter().find(|it| it.kind == FlareKind::Sinking(ship)).map(|it| it.progress)
    }

    /// Every cell that has been fired at.
    pub(super) fn marks(&self) -> impl Iterator<Item = (Tile, Mark)> {
        (self.rules.tiles().map(|tile| (tile, self.waters.mark(tile))))
            .filter(|&(_, mark)| mark != Mark::Untried)
    }
}
