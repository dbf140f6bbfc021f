use super::*;
use crate::game::Game;
use crate::games::magellan::{Edge, Id, Life, Magellan, State, Walls};
use crate::games::testing::{A, start};

const HOME: Tile = Tile::new(0, 0);

/// A pilot in the top left cell of a world with no coins, and a still enemy far away.
struct Run {
    state: State,
    pilot: Pilot,
}

impl Run {
    fn new(course: Course, walls: &[(Tile, Facing)]) -> Self {
        let mut state = start::<Magellan>(&[], 1);
        let inner = walls.iter().map(|&(cell, side)| Edge::of(cell, side));
        state.maze.walls = Walls::border().iter().chain(inner).collect();
        state.field.coins.clear();
        state.field.agents[0].position = Point::centre_of(HOME);
        state.field.agents[1].position = Point::new(95.0, 95.0);
        Self { state, pilot: Pilot { course, ..Pilot::default() } }
    }

    fn view(&self) -> View {
        Magellan::view(&self.state, A.into())
    }

    fn own(&self) -> Agent {
        self.state.field.agents[0]
    }

    fn play(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let orders = self.pilot.orders(&self.view());
            Magellan::resolve(&mut self.state, &[Some(orders), None]);
        }
        self.pilot.observe(&self.view());
    }

    /// Lets ticks pass that the pilot never sees.
    fn skip(&mut self, ticks: usize) {
        for _ in 0..ticks {
            Magellan::resolve(&mut self.state, &[None, None]);
        }
        self.pilot.observe(&self.view());
    }
}

#[test]
fn steering_charts_the_edges_crossed_and_the_wall_that_ends_it() {
    let next = Tile::new(1, 0);
    let mut run = Run::new(Course::Steer(Facing::East), &[(next, Facing::East)]);
    run.play(20);
    assert!(!run.pilot.bumped());
    assert_eq!(run.pilot.chart().mark(HOME, Facing::East), Mark::Open);
    assert_eq!(run.pilot.chart().mark(next, Facing::East), Mark::Unknown);
    run.play(30);
    assert!(run.pilot.bumped());
    assert_eq!(run.pilot.chart().mark(next, Facing::East), Mark::Wall);
    assert_eq!(run.own().position.y, 5.0);
}

#[test]
fn going_to_a_cell_finds_a_way_round_a_wall_and_stops_there() {
    let goal = Tile::new(1, 0);
    let mut run = Run::new(Course::GoTo(goal), &[(HOME, Facing::East)]);
    assert_eq!(run.pilot.route(&run.view()), [goal]);
    run.play(15);
    assert_eq!(run.pilot.route(&run.view()), [Tile::new(0, 1), Tile::new(1, 1), goal]);
    run.play(110);
    assert_eq!(run.own().position, Point::centre_of(goal));
    assert_eq!(run.pilot.course, Course::Stop);
}

#[test]
fn a_cell_beyond_the_maze_is_no_goal() {
    for cell in [Tile::new(10, 0), Tile::new(255, 255)] {
        let mut run = Run::new(Course::GoTo(cell), &[]);
        assert_eq!(run.pilot.orders(&run.view()), Orders::default());
    }
}

#[test]
fn collecting_takes_the_coin_with_the_shortest_route_even_from_a_corner() {
    let mut run = Run::new(Course::Collect, &[(HOME, Facing::East)]);
    let coin = |id, x, y| Coin { id: Id(id), position: Point::new(x, y), value: 40 };
    run.state.field.coins = vec![coin(900, 12.0, 5.0), coin(901, 0.01, 19.99)];
    run.play(80);
    let ids: Vec<_> = run.view().coins().iter().map(|coin| coin.id).collect();
    assert!(ids.contains(&Id(900)) && !ids.contains(&Id(901)), "{ids:?}");
    assert_eq!(run.pilot.course, Course::Collect);
}

#[test]
fn auto_aim_uses_the_weapon_in_hand_on_an_enemy_in_range() {
    for (weapon, enemy, hurts) in [
        (Weapon::Cannon, Point::new(15.0, 15.0), true),
        (Weapon::Cannon, Point::new(25.0, 5.0), false),
        (Weapon::Blade, Point::new(5.0, 3.5), true),
        (Weapon::Nothing, Point::new(5.0, 3.5), false),
    ] {
        let mut run = Run::new(Course::Stop, &[]);
        run.pilot.auto_aim = true;
        run.state.field.agents[0].weapon = weapon;
        run.state.field.agents[1].position = enemy;
        run.play(18);
        assert_eq!(run.own().score > 0, hurts, "{weapon:?} at {enemy:?}");
    }
}

#[test]
fn an_edge_crossed_between_views_is_still_charted() {
    let mut run = Run::new(Course::Steer(Facing::South), &[]);
    run.play(10);
    assert_eq!(run.pilot.chart().mark(HOME, Facing::South), Mark::Unknown);
    run.skip(10);
    assert_eq!(run.pilot.chart().mark(HOME, Facing::South), Mark::Open);
}

#[test]
fn death_cancels_a_course_but_not_collecting_or_the_chart() {
    let steer = Course::Steer(Facing::South);
    for (course, after) in [(steer, Course::Stop), (Course::Collect, Course::Collect)] {
        let mut run = Run::new(steer, &[]);
        run.play(20);
        run.pilot.course = course;
        let chart = *run.pilot.chart();
        run.state.field.agents[0].life = Life::Dead { steps_left: 15 };
        run.play(2);
        assert!(run.own().is_alive());
        assert_eq!((run.pilot.course, run.pilot.chart()), (after, &chart));
    }
}

#[test]
fn the_change_of_phase_cancels_a_course() {
    let mut run = Run::new(Course::GoTo(Tile::new(9, 9)), &[]);
    run.state.rules.discovery_ticks = 3;
    run.play(3);
    assert_eq!((run.pilot.course, run.pilot.chart()), (Course::Stop, &Chart::default()));
}

#[test]
fn a_newcomer_in_the_next_cell_is_not_taken_for_a_crossing() {
    let mut run = Run::new(Course::Stop, &[(HOME, Facing::East)]);
    let before = run.own();
    run.skip(1);
    let (view, newcomer) = (run.view(), Agent { position: Point::new(15.0, 5.0), ..before });
    assert!(movement::Movement::new((0, &before), &before, &view).is_some());
    assert!(movement::Movement::new((0, &before), &newcomer, &view).is_none());
}
