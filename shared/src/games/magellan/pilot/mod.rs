//! Standing orders, and the chart that they are carried out by.
//!
//! A [`Pilot`] is shown one agent's views and nothing else, so a person who steers through it knows
//! no more than a bot does. The computers are built on it too.

mod chart;
pub(super) mod movement;
pub(super) mod route;
#[cfg(test)]
mod tests;

pub use self::chart::{Chart, Mark};
use self::movement::Movement;
use self::route::Routes;
use super::{Agent, Coin, Grid, Orders, Point, Rules, View, WORLD, Weapon};
use crate::Tile;
use crate::world::Facing;

/// A standing order to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Course {
    /// Stay put.
    #[default]
    Stop,
    /// Keep moving one way, until death or the change of phase.
    Steer(Facing),
    /// Go to the centre of a cell and stop. Death or the change of phase cancels it.
    GoTo(Tile),
    /// Go to the coin or treasure with the shortest route, again and again.
    Collect,
}

/// Charts the maze from one agent's views, and turns standing orders into each tick's action.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    /// How to move.
    pub course: Course,
    /// Whether to turn the weapon in hand on the nearest enemy in range.
    pub auto_aim: bool,
    pub(super) chart: Chart,
    last: Option<LastSeen>,
    bumped: bool,
}

/// What is remembered of a view.
#[derive(Clone, Copy, Debug)]
struct LastSeen {
    tick: u16,
    grid: Grid,
    own: Agent,
}

impl Pilot {
    /// The edges that the agent has crossed or bumped.
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Whether a wall held the agent in the last view.
    pub fn bumped(&self) -> bool {
        self.bumped
    }

    /// Learns from `view`. Views may be repeated or skipped; one of another game, or of an earlier
    /// tick, starts a new chart.
    pub fn observe(&mut self, view: &View) {
        let Some(own) = view.own else { return };
        let Some(last) = self.last.replace(LastSeen { tick: view.tick, grid: view.grid, own })
        else {
            return;
        };
        if view.tick < last.tick || view.grid != last.grid {
            self.chart = Chart::default();
        } else if view.tick == last.tick {
            return;
        }
        let movement =
            Movement::new((last.tick, &last.own), &own, view).filter(|_| view.grid == last.grid);
        self.bumped = movement.as_ref().is_some_and(Movement::is_held);
        if let Some(movement) = movement {
            movement.mark(&mut self.chart);
        }

        let is_displaced = !own.is_alive() || view.rules.phase(last.tick) != view.phase();
        let is_over = match self.course {
            Course::Stop | Course::Collect => false,
            Course::Steer(_) => is_displaced,
            Course::GoTo(cell) => is_displaced || own.position == Point::centre_of(cell),
        };
        if is_over {
            self.course = Course::Stop;
        }
    }

    /// [Observes](Self::observe) `view`, and gives the action that the standing orders call for.
    pub fn orders(&mut self, view: &View) -> Orders {
        self.observe(view);
        let Some(own) = view.own.filter(Agent::is_alive) else { return Orders::default() };
        let mut orders = Orders { dest: self.dest(own.position, view), ..Orders::default() };
        if let Some(enemy) = self.target(view).filter(|_| self.auto_aim) {
            aim(&mut orders, &own, enemy.position, &view.rules);
        }
        orders
    }

    /// The cells that the course leads through, after the agent's own.
    pub fn route(&self, view: &View) -> Vec<Tile> {
        let own = view.own.filter(Agent::is_alive);
        own.and_then(|own| self.plan(own.position, view)).map_or_else(Vec::new, |plan| plan.0)
    }

    /// The nearest enemy within a shot's range.
    pub fn target<'a>(&self, view: &'a View) -> Option<&'a Agent> {
        let own = view.own?;
        let distance = |enemy: &Agent| own.position.distance(enemy.position);
        (view.enemies().map(|(_, enemy)| enemy))
            .filter(|enemy| distance(enemy) <= view.rules.shot_range())
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn dest(&self, position: Point, view: &View) -> Option<Point> {
        if let Course::Steer(heading) = self.course {
            // The far border: a goal that stays the same from tick to tick.
            return Some(match heading {
                Facing::North => Point { y: 0.0, ..position },
                Facing::East => Point { x: WORLD, ..position },
                Facing::South => Point { y: WORLD, ..position },
                Facing::West => Point { x: 0.0, ..position },
            });
        }
        let (cells, goal) = self.plan(position, view)?;
        Some(cells.first().map_or(goal, |&next| route::waypoint(position, next)))
    }

    /// The cells to pass through and the point to end at, if the course has a goal.
    fn plan(&self, position: Point, view: &View) -> Option<(Vec<Tile>, Point)> {
        let routes = || Routes::new(&self.chart, position.cell());
        match self.course {
            Course::Stop | Course::Steer(_) => None,
            Course::GoTo(cell) => {
                let routes = routes();
                routes.length(cell).map(|_| (routes.to(cell), Point::centre_of(cell)))
            }
            Course::Collect => {
                let routes = routes();
                let coin = nearest(view.coins(), &routes)?.position;
                Some((routes.to(coin.cell()), route::clear_point(coin, &view.rules)))
            }
        }
    }
}

/// The coin with the shortest route. Where the agent is within its cell does not count, or it could
/// dither between two.
fn nearest<'a>(coins: &'a [Coin], routes: &Routes) -> Option<&'a Coin> {
    let measured = coins.iter().filter_map(|coin| {
        let cell = coin.position.cell();
        Some((routes.length(cell)?, coin.position.distance(Point::centre_of(cell)), coin))
    });
    measured.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., coin)| coin)
}

/// Turns the weapon that `own` holds on `spot`.
pub(super) fn aim(orders: &mut Orders, own: &Agent, spot: Point, rules: &Rules) {
    let angle = own.position.angle_to(spot);
    match own.weapon {
        Weapon::Nothing => {}
        // A shot vanishes at its target, so one aimed at a retreating enemy would fall short.
        Weapon::Cannon => orders.shoot = Some(own.position.along(angle, rules.shot_range())),
        Weapon::Blade => orders.rotate_blade = Some(angle),
    }
}
