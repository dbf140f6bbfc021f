//! Who does what. Each mission, the most urgent first, takes the units that it needs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Params, Survey};
use crate::games::mothership::terrain::Distances;
use crate::games::mothership::{Action, Order, Orders, Resource, Site, Unit, View};
use crate::world::Id;
use crate::{Seat, Tile};

/// How far the Mothership strays from its start.
const HOME_WATERS: u16 = 5;
/// How near the Mothership an enemy is an intruder.
const GUARDED_WATERS: u16 = 3;
/// How soon the guards should sink an intruder.
const GUARD_ROUNDS: i16 = 2;
/// How many more units than the rival it takes to go for their Mothership.
const ASSAULT_MARGIN: usize = 3;
/// How near the rival's Mothership a scout goes: near enough to see it.
const SCOUTING_DISTANCE: u16 = 5;

/// An order for each of the player's units.
pub(super) fn assign(survey: &Survey, params: Params) -> Orders {
    let mut planner = Planner {
        survey,
        params,
        idle: survey.fleet.clone(),
        orders: Orders::default(),
        claimed: Vec::new(),
        incoming: BTreeMap::new(),
    };
    let flagship_order = planner.steer_mothership();
    planner.give(survey.mothership, flagship_order);
    if let Order::Go { to, .. } = flagship_order {
        // At one step a round it cannot pass anyone, so its way is kept clear.
        planner.claimed.extend(survey.view.path(survey.mothership, to).into_iter().skip(1));
    }
    planner.offer(Planner::finish_capture);
    planner.guard();
    planner.offer(Planner::repair);
    planner.offer(Planner::engage);
    planner.offer(|planner, _| planner.assault());
    planner.expand();
    planner.scout();
    planner.offer(Planner::muster);
    planner.orders
}

/// Every one of `seat`'s units goes for the nearest enemy.
pub(super) fn charge(view: &View, seat: Seat) -> Orders {
    let mut orders = Orders::default();
    for unit in view.units().filter(|unit| unit.owner == seat) {
        let enemies = view.units().filter(|other| other.owner != seat);
        if let Some(nearest) = enemies.min_by_key(|enemy| enemy.at.distance(unit.at)) {
            orders.give(unit.id, Order::Chase { target: nearest.id });
        }
    }
    orders
}

fn advance(to: Tile) -> Order {
    Order::Go { to, action: Action::Attack { target: None } }
}

struct Planner<'a> {
    survey: &'a Survey<'a>,
    params: Params,
    /// The units that have no order yet.
    idle: Vec<Unit>,
    orders: Orders,
    /// The destinations already given out.
    claimed: Vec<Tile>,
    /// The damage already ordered against each enemy.
    incoming: BTreeMap<Id, i32>,
}

impl Planner<'_> {
    /// Offers a mission to each idle unit.
    fn offer(&mut self, mission: impl Fn(&Self, Unit) -> Option<Order>) {
        for unit in self.idle.clone() {
            if let Some(order) = mission(self, unit) {
                self.give(unit, order);
            }
        }
    }

    fn give(&mut self, unit: Unit, order: Order) {
        let view = self.survey.view;
        if let Order::Go { to, .. } = order {
            self.claimed.push(to);
        }
        if let Some(target) = order.target().and_then(|target| view.unit(target)) {
            *self.incoming.entry(target.id).or_default() += i32::from(view.damage(unit, target));
        }
        self.idle.retain(|&idle| idle != unit);
        self.orders.give(unit.id, order);
    }

    /// The resources that are still to be taken and that nobody has been sent to.
    fn prizes(&self) -> impl Iterator<Item = Resource> {
        let open = |&r: &Resource| {
            !self.survey.owns(r)
                && !self.claimed.contains(&r.at)
                && self.survey.view.exposure(r.at, 1) == 0
        };
        self.survey.resources.iter().copied().filter(open)
    }

    /// Whether `unit` could stop on `tile` without being in anyone's way.
    fn is_free(&self, unit: Unit, tile: Tile) -> bool {
        !self.claimed.contains(&tile)
            && !self.survey.is_own_shipyard(tile)
            && self.survey.unit_at(tile).is_none_or(|there| there == unit)
    }

    /// The Mothership keeps ahead of the storm, takes what lies close to home while that is safe,
    /// and else keeps its distance.
    fn steer_mothership(&self) -> Order {
        let (survey, ship) = (self.survey, self.survey.mothership);
        let home = survey.view.player(survey.seat).map_or(ship.at, |player| player.start);
        let middle = survey.view.board.centre();
        if survey.exposure(ship, ship.at) > 0 {
            let mut way = survey.view.path(ship, middle);
            way.truncate(usize::from(survey.class(ship).speed) + 1);
            return way.pop().map_or(Order::Hold, advance);
        }
        let prize = (self.prizes())
            .filter(|r| r.at.distance(home) <= HOME_WATERS && survey.danger(ship, r.at) == 0)
            .filter(|r| {
                let spare = survey.rounds_to(ship, r.at) + 2;
                survey.view.exposure(r.at, spare) == 0
            })
            .filter(|r| {
                let sooner = |&u: &Unit| survey.rounds_to(u, r.at) < survey.rounds_to(ship, r.at);
                !survey.fleet.iter().filter(|&&unit| survey.class(unit).captures).any(sooner)
            })
            .min_by_key(|resource| resource.at.distance(ship.at));
        if let Some(resource) = prize {
            return Order::Go { to: resource.at, action: Action::Capture };
        }
        (survey.view.reach(ship).filter(|&tile| self.is_free(ship, tile)))
            .min_by_key(|&tile| {
                let harm = (survey.exposure(ship, tile), survey.danger(ship, tile));
                (harm, tile.distance(home), tile != ship.at, survey.rank(tile))
            })
            .map_or(Order::Hold, advance)
    }

    fn finish_capture(&self, unit: Unit) -> Option<Order> {
        let survey = self.survey;
        let is_safe = survey.class(unit).captures && survey.danger(unit, unit.at) == 0;
        (is_safe && self.prizes().any(|resource| resource.at == unit.at))
            .then_some(Order::Go { to: unit.at, action: Action::Capture })
    }

    /// Each intruder draws the nearest units, but only until they would sink it within
    /// [`GUARD_ROUNDS`], and the Mothership takes on the first. So a decoy calls no fleet home.
    fn guard(&mut self) {
        let (survey, ship) = (self.survey, self.survey.mothership);
        let intruders =
            survey.enemies.iter().filter(|it| it.at.distance(ship.at) <= GUARDED_WATERS);
        for (earlier, &enemy) in intruders.enumerate() {
            let blows = |unit| GUARD_ROUNDS * i16::from(survey.view.damage(unit, enemy));
            let mut left = enemy.hp - if earlier == 0 { blows(ship) } else { 0 };
            while left > 0
                && let Some(&guard) = (self.idle.iter())
                    .filter(|&&unit| survey.rounds_to(unit, enemy.at) <= 4)
                    .min_by_key(|&&unit| (survey.rounds_to(unit, enemy.at), Reverse(blows(unit))))
            {
                left -= blows(guard);
                self.give(guard, Order::Chase { target: enemy.id });
            }
        }
    }

    /// A unit leaves for repair when badly hurt, and stays until it is whole.
    fn repair(&self, unit: Unit) -> Option<Order> {
        let (survey, whole) = (self.survey, self.survey.class(unit).hp);
        let beside_mothership = survey.view.board.within(survey.mothership.at, 1);
        let dock = (survey.resources.iter().map(|r| r.at).chain(beside_mothership))
            .filter(|&at| survey.view.is_dock(survey.seat, at) && self.is_free(unit, at))
            .filter(|&at| survey.danger(unit, at) == 0 && survey.rounds_to(unit, at) <= 2)
            .min_by_key(|at| at.distance(unit.at))?;
        let needed = unit.hp <= whole / 2 || (unit.hp < whole && unit.at == dock);
        needed.then_some(Order::Go { to: dock, action: Action::Wait })
    }

    fn engage(&self, unit: Unit) -> Option<Order> {
        let survey = self.survey;
        self.chase_best(unit, |enemy| {
            survey.can_strike(unit, enemy.at)
                && survey.exposure(unit, enemy.at) <= survey.class(unit).range.into()
                && (!survey.class(enemy).flagship || self.may_assault())
                && survey.odds_favour(unit, enemy.at)
        })
    }

    /// Chases the eligible enemy that this unit does most towards sinking, and wastes no shots.
    fn chase_best(&self, unit: Unit, eligible: impl Fn(Unit) -> bool) -> Option<Order> {
        let survey = self.survey;
        let target =
            survey.enemies.iter().copied().filter(|&e| eligible(e)).min_by_key(|&enemy| {
                let left = i32::from(enemy.hp) - self.incoming.get(&enemy.id).unwrap_or(&0);
                let damage = i32::from(survey.view.damage(unit, enemy)).max(1);
                let hits = (left + damage - 1) / damage;
                (left <= 0, !survey.can_strike(unit, enemy.at), hits, Reverse(damage))
            })?;
        Some(Order::Chase { target: target.id })
    }

    fn may_assault(&self) -> bool {
        self.survey.view.round >= self.params.first_assault
    }

    fn assault(&self) -> Option<Order> {
        let (survey, view) = (self.survey, self.survey.view);
        let (rival, base) = survey.rival().filter(|_| self.may_assault())?;
        // In fog, the rival may have as many units as their Islands allow.
        let defenders = match view.rules.sight {
            Some(_) => view.fleet_cap(rival).saturating_sub(1).max(view.fleet_size(rival)),
            None => view.fleet_size(rival),
        };
        let storm_would_win =
            view.rounds_to_storm() <= 3 && view.islands(rival) > view.islands(survey.seat) + 1;
        if survey.fleet.len() < defenders + ASSAULT_MARGIN && !storm_would_win {
            return None;
        }
        Some(view.mothership(rival).map_or(advance(base), |ship| Order::Chase { target: ship.id }))
    }

    /// Pairs captors with prizes, the quickest gain first.
    fn expand(&mut self) {
        let survey = self.survey;
        loop {
            let captors = self.idle.iter().filter(|&&unit| survey.class(unit).captures);
            let best = (captors.flat_map(|&unit| self.prizes().map(move |prize| (unit, prize))))
                .filter(|&(unit, prize)| survey.odds_favour(unit, prize.at))
                .min_by_key(|&(unit, prize)| {
                    let rounds =
                        survey.rounds_to(unit, prize.at) + u16::from(prize.owner.is_some());
                    let cost = 2 * rounds + 3 * u16::from(prize.site == Site::Shipyard);
                    (cost + survey.dislikes.get(&prize.at).unwrap_or(&0), survey.rank(prize.at))
                });
            let Some((unit, prize)) = best else { return };
            self.give(unit, Order::Go { to: prize.at, action: Action::Capture });
        }
    }

    /// In fog, while the rival's fleet is out of sight, the fastest spare unit goes to find it.
    fn scout(&mut self) {
        let survey = self.survey;
        let Some((rival, base)) = survey.rival() else { return };
        if survey.view.rules.sight.is_none() || survey.view.fleet_size(rival) > 0 {
            return;
        }
        let fastest = self.idle.iter().max_by_key(|&&unit| survey.class(unit).speed);
        let Some(&scout) = fastest else { return };
        let post = (survey.view.reach(scout))
            .filter(|&tile| self.is_free(scout, tile) && survey.danger(scout, tile) == 0)
            .min_by_key(|&tile| (tile.distance(base).max(SCOUTING_DISTANCE), survey.rank(tile)));
        if let Some(post) = post {
            self.give(scout, advance(post));
        }
    }

    /// The rest gather by the Island nearest the rival, out of harm's way.
    fn muster(&self, unit: Unit) -> Option<Order> {
        let survey = self.survey;
        let (_, base) = survey.rival()?;
        let front =
            (survey.resources.iter().filter(|&&r| survey.owns(r) && r.site == Site::Island))
                .map(|island| island.at)
                .filter(|&at| survey.view.exposure(at, 2) == 0)
                .min_by_key(|island| island.distance(base))
                .unwrap_or(survey.mothership.at);
        let tiles = survey.view.reach(unit).filter(|&tile| self.is_free(unit, tile));
        let mut tiles: Vec<_> = tiles.collect();
        let pathfinder = survey.view.field().pathfinder(unit.kind);
        let [to_front, to_mothership] =
            [front, survey.mothership.at].map(|it| pathfinder.approach(it, 0));
        let nearness = |goal: &Distances, tile: Tile| {
            (
                survey.view.exposure(tile, 1),
                goal.of(tile),
                tile.distance(unit.at),
                survey.rank(tile),
            )
        };
        tiles.sort_by_cached_key(|&tile| nearness(&to_front, tile));
        let is_tenable = |&&t: &&Tile| survey.danger(unit, t) == 0 || survey.odds_favour(unit, t);
        let homeward = || tiles.iter().min_by_key(|&&tile| nearness(&to_mothership, tile));
        tiles.iter().find(is_tenable).or_else(homeward).copied().map(advance)
    }
}
