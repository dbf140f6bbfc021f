//! Reasonable first orders, so that Enter alone sets a fleet to work.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{Kind, Order, Resource, Side, Unit, View};

use super::draft::Draft;

/// The west's places for a guard, a ferry's post and the end of a wall.
const GUARD_POST: Tile = Tile::new(9, 7);
const POST: Tile = Tile::new(11, 8);
const WALL_END: Tile = Tile::new(10, 5);
/// How many cells further a patch is worth sailing for each boat fewer that works it.
const CROWDING: usize = 3;

/// Where an idle boat would be of use.
pub(super) fn cell(view: &View, draft: &Draft, boat: Unit) -> Option<Tile> {
    let patch = |resource| patch(view, draft, boat, resource);
    match boat.kind {
        Kind::Hub => None,
        Kind::Fisher => patch(Resource::Fish),
        Kind::Excavator => {
            let has_mason = view.boats(boat.side).any(|it| it.kind == Kind::Constructor);
            let wants_algae = has_mason && harvests(view, draft, Resource::Algae).next().is_none();
            patch(Resource::Metal).filter(|_| !wants_algae).or_else(|| patch(Resource::Algae))
        }
        Kind::Cargo => Some(boat.side.orient_area(boat.size.at(POST)).at),
        Kind::Constructor => Some(boat.side.orient(WALL_END)),
        Kind::Attack => Some(boat.side.orient(GUARD_POST)),
    }
}

/// The middle of the patch of each of the viewer's boats that gathers `wanted`.
fn harvests(view: &View, draft: &Draft, wanted: Resource) -> impl Iterator<Item = Tile> {
    view.own_units().filter_map(move |boat| match *draft.order(view, boat.id) {
        Order::Harvest { resource, near, .. } if resource == wanted => Some(near),
        _ => None,
    })
}

fn patch(view: &View, draft: &Draft, boat: Unit, resource: Resource) -> Option<Tile> {
    let hub = view.hub(boat.side)?.area();
    let cost = |&at: &Tile| {
        let is_near = |near: &Tile| near.distance(at) <= view.rules.patch_radius.into();
        let crowd = harvests(view, draft, resource).filter(is_near).count();
        usize::from(hub.distance(at)) + crowd * CROWDING
    };
    let stocked =
        view.deposits().filter(|(_, it)| it.resource == resource && it.stock * 4 > it.max);
    stocked.map(|(at, _)| at).min_by_key(cost)
}

/// The next three boats worth queuing: an economy, and a guard for each enemy that could raid it.
pub(super) fn boats(view: &View, draft: &Draft, side: Side) -> [Kind; 3] {
    use Kind::{Attack, Excavator, Fisher};
    let raiders = view.boats(side.rival()).filter(|it| it.kind == Attack).count();
    let wanted =
        [(Fisher, 2), (Excavator, 2), (Attack, raiders), (Fisher, 3), (Excavator, 3), (Fisher, 6)];
    let mut fleet = Vec::from_iter(view.boats(side).map(|boat| boat.kind));
    fleet.extend(draft.queue(view));
    [(); 3].map(|()| {
        let count = |kind| fleet.iter().filter(|&&it| it == kind).count();
        let lacking = wanted.iter().find(|&&(kind, least)| count(kind) < least);
        let next = lacking.map_or(Attack, |&(kind, _)| kind);
        fleet.push(next);
        next
    })
}
