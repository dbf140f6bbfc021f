//! Work for constructors: a pen around the central fish.

use super::build;
use super::survey::Survey;
use crate::Tile;
use crate::games::outfish::{Action, Kind, Order, Orders, Resource, Size, Transfer, Unit};

/// The pen's sides. Boats move orthogonally, so it needs no corners.
const PEN: [(Tile, Size); 4] = [
    (Tile::new(20, 7), Size { width: 1, height: 4 }),
    (Tile::new(16, 6), Size { width: 4, height: 1 }),
    (Tile::new(16, 11), Size { width: 4, height: 1 }),
    (Tile::new(15, 7), Size { width: 1, height: 4 }),
];
/// Where a constructor touches the hub, out of the way of the other boats.
const QUAY: Tile = Tile::new(0, 6);
/// Where it waits near the pen without covering any fish.
const LAY_BY: Tile = Tile::new(16, 5);
/// The algae that it sails with: enough for the whole pen.
const LOAD: u32 = 16;

pub(super) fn assign(survey: &Survey, orders: &mut Orders) {
    for boat in survey.boats(Kind::Constructor) {
        let goto = |at| Order::Goto(survey.position(boat.size, at));
        let is_docked = boat.area().distance(survey.hub) == 1;
        let order = if is_docked && boat.goods.algae < LOAD {
            // Left to its order, it would sail with enough for one wall.
            if survey.hub.goods.algae > 0 {
                let transfer =
                    Transfer { resource: Some(Resource::Algae), ..Transfer::all(survey.hub.id) };
                orders.actions.insert(boat.id, Action::Take(transfer));
            }
            goto(QUAY)
        } else if survey.has_lost_centre() {
            goto(QUAY)
        } else {
            repairs(survey, boat).unwrap_or_else(|| goto(LAY_BY))
        };
        let has_arrived = order == Order::Goto(boat.at);
        orders.standing.insert(boat.id, if has_arrived { Order::Idle } else { order });
    }
}

/// Whether a constructor, afloat or soon to be, would find too little algae.
pub(super) fn wants_algae(survey: &Survey) -> bool {
    let constructors = survey.boats(Kind::Constructor);
    let is_due = constructors.clone().next().is_some()
        || build::lacking(survey).take(2).any(|kind| kind == Kind::Constructor);
    let held = constructors.chain([survey.hub]).map(|unit| unit.goods.algae);
    is_due && held.fold(0, u32::saturating_add) < LOAD
}

/// The order to build the first side of the pen that has a gap.
pub(super) fn open_side(survey: &Survey) -> Option<Order> {
    let cells = |&(at, size): &(Tile, Size)| size.at(at).tiles().map(|cell| survey.place(cell));
    let is_open = |side: &&_| cells(side).any(|cell| survey.view.wall_at(cell).is_none());
    let side = PEN.iter().find(is_open).unwrap_or(&PEN[0]);
    Some(Order::WallLine { from: cells(side).next()?, to: cells(side).last()? })
}

/// The order to work on the nearest gap or worn wall of the pen.
fn repairs(survey: &Survey, boat: Unit) -> Option<Order> {
    let Survey { view, side, .. } = *survey;
    let worn = view.rules.walls.hp.saturating_sub(view.rules.walls.repair.into());
    let walls: Vec<_> = view.walls().collect();
    let needs_work = |&cell: &Tile| match walls.iter().find(|wall| wall.at == cell) {
        Some(wall) => wall.side == side && wall.hp <= worn,
        None => view.unit_at(cell).is_none(),
    };
    let cells = PEN.iter().flat_map(|&(at, size)| size.at(at).tiles());
    let reach = view.rules.units.constructor.mason?.range.into();
    let cell = cells
        .map(|cell| survey.place(cell))
        .filter(needs_work)
        .min_by_key(|&cell| boat.area().distance(cell).max(reach))?;
    Some(Order::WallLine { from: cell, to: cell })
}
