//! Work for fish boats, excavators and cargo boats.

use super::survey::{CENTRAL_FISH, HOME_FISH, Survey};
use super::walls;
use crate::Tile;
use crate::games::outfish::{Kind, Order, Orders, Resource};

pub(super) const HOME_MINE: Tile = Tile::new(7, 13);
/// The outer metal, with where a cargo boat touches each field.
const OUTER_MINES: [(Tile, Tile); 2] =
    [(Tile::new(16, 2), Tile::new(12, 1)), (Tile::new(16, 15), Tile::new(12, 15))];
const ALGAE: Tile = Tile::new(3, 14);
/// Where a cargo boat lies by the central fish, and leaves room for the wall around them.
const CENTRAL_POST: Tile = Tile::new(11, 8);
/// Where it touches the home fish.
const HOME_POST: Tile = Tile::new(9, 3);
/// With less than this left, the home fish feed only two boats.
const FISHED_OUT: u32 = 20;
const METAL_LOAD: u32 = 60;
/// Small, since the score sinks with the boat.
const FISH_LOAD: u32 = 30;
/// With fewer rounds left, a cargo boat turns from metal to fish.
const LAST_METAL: u16 = 40;

pub(super) fn assign(survey: &Survey, orders: &mut Orders) {
    let has_lost_centre = survey.has_lost_centre();
    let is_fished_out = survey.stock(Resource::Fish, survey.place(HOME_FISH)) < FISHED_OUT;
    let inshore = if is_fished_out { 2 } else { survey.params.inshore };
    for (rank, boat) in survey.boats(Kind::Fisher).enumerate() {
        let ground = if has_lost_centre || rank < inshore { HOME_FISH } else { CENTRAL_FISH };
        orders.standing.insert(boat.id, gather(survey, Resource::Fish, ground));
    }

    let has_metal = |mine| survey.stock(Resource::Metal, survey.place(mine)) > 0;
    let outer = OUTER_MINES.into_iter().find(|&(mine, _)| !has_metal(HOME_MINE) && has_metal(mine));
    let wants_algae = walls::wants_algae(survey);
    for (rank, boat) in survey.boats(Kind::Excavator).enumerate() {
        let order = if rank == 0 && wants_algae {
            gather(survey, Resource::Algae, ALGAE)
        } else {
            gather(survey, Resource::Metal, outer.map_or(HOME_MINE, |(mine, _)| mine))
        };
        orders.standing.insert(boat.id, order);
    }

    // Metal comes first, for as long as a new boat has time to repay it.
    let can_repay = survey.view.round.saturating_add(LAST_METAL) < survey.view.rules.rounds;
    let (post, load) = match outer {
        Some((_, post)) if can_repay => (post, METAL_LOAD),
        _ if has_lost_centre => (HOME_POST, FISH_LOAD),
        _ => (CENTRAL_POST, FISH_LOAD),
    };
    for boat in survey.boats(Kind::Cargo) {
        orders
            .standing
            .insert(boat.id, Order::Ferry { post: survey.position(boat.size, post), load });
    }
}

/// A harvest loop, which unloads into a cargo boat if one is much nearer than the hub.
fn gather(survey: &Survey, resource: Resource, ground: Tile) -> Order {
    let near = survey.place(ground);
    let handy = survey.hub.area().distance(near) / 2;
    let depot = survey.boats(Kind::Cargo).find(|cargo| cargo.area().distance(near) <= handy);
    Order::Harvest { resource, near, depot: depot.map(|cargo| cargo.id) }
}
