use super::*;
use crate::game::{Game, Opening, Settings};
use crate::games::magellan::{Edge, Id, Life, Magellan, State, Walls};
use crate::{Dice, Seat};

const HOME: Tile = Tile::new(0, 0);

/// A pilot in the top left cell of a world with no coins, and a still enemy far away.
struct Voyage {
    state: State,
    pilot: Pilot,
}

impl Voyage {
    fn new(course: Course, walls: &[(Tile, Heading)]) -> Self {
        let opening = Opening { dice: Dice::new(1), first: Seat(0) };
        let mut state = Magellan::start(&Settings::new(&Magellan::INFO), opening);
        let inner = walls.iter().map(|&(cell, side)| Edge::of(cell, side));
        state.maze.walls = Walls::border().iter().chain(inner).collect();
        state.field.coins.clear();
        state.field.agents[0].position = Point::centre_of(HOME);
        state.field.agents[1].position = Point::new(95.0, 95.0);
        Self { state, pilot: Pilot { course, ..Pilot::default() } }
    }

    fn view(&self) -> View {
        Magellan::view(&self.state, Seat(0).into())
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
    let mut voyage = Voyage::new(Course::Steer(Heading::East), &[(next, Heading::East)]);
    voyage.play(20);
    assert!(!voyage.pilot.bumped());
    assert_eq!(voyage.pilot.chart().mark(HOME, Heading::East), Mark::Open);
    assert_eq!(voyage.pilot.chart().mark(next, Heading::East), Mark::Unknown);
    voyage.play(30);
    assert!(voyage.pilot.bumped());
    assert_eq!(voyage.pilot.chart().mark(next, Heading::East), Mark::Wall);
    assert_eq!(voyage.own().position.y, 5.0);
}

#[test]
fn going_to_a_cell_finds_a_way_round_a_wall_and_stops_there() {
    let goal = Tile::new(1, 0);
    let mut voyage = Voyage::new(Course::GoTo(goal), &[(HOME, Heading::East)]);
    assert_eq!(voyage.pilot.route(&voyage.view()), [goal]);
    voyage.play(15);
    assert_eq!(voyage.pilot.route(&voyage.view()), [Tile::new(0, 1), Tile::new(1, 1), goal]);
    voyage.play(110);
    assert_eq!(voyage.own().position, Point::centre_of(goal));
    assert_eq!(voyage.pilot.course, Course::Stop);
}

#[test]
fn a_cell_beyond_the_maze_is_no_goal() {
    for cell in [Tile::new(10, 0), Tile::new(255, 255)] {
        let mut voyage = Voyage::new(Course::GoTo(cell), &[]);
        assert_eq!(voyage.pilot.orders(&voyage.view()), Orders::default());
    }
}

#[test]
fn collecting_takes_the_coin_with_the_shortest_route_even_from_a_corner() {
    let mut voyage = Voyage::new(Course::Collect, &[(HOME, Heading::East)]);
    let coin = |id, x, y| Coin { id: Id(id), position: Point::new(x, y), value: 40 };
    voyage.state.field.coins = vec![coin(900, 12.0, 5.0), coin(901, 0.01, 19.99)];
    voyage.play(80);
    let ids: Vec<_> = voyage.view().coins().iter().map(|coin| coin.id).collect();
    assert!(ids.contains(&Id(900)) && !ids.contains(&Id(901)), "{ids:?}");
    assert_eq!(voyage.pilot.course, Course::Collect);
}

#[test]
fn auto_aim_uses_the_weapon_in_hand_on_an_enemy_in_range() {
    for (weapon, enemy, hurts) in [
        (Weapon::Cannon, Point::new(15.0, 15.0), true),
        (Weapon::Cannon, Point::new(25.0, 5.0), false),
        (Weapon::Blade, Point::new(5.0, 3.5), true),
        (Weapon::Nothing, Point::new(5.0, 3.5), false),
    ] {
        let mut voyage = Voyage::new(Course::Stop, &[]);
        voyage.pilot.auto_aim = true;
        voyage.state.field.agents[0].weapon = weapon;
        voyage.state.field.agents[1].position = enemy;
        voyage.play(18);
        assert_eq!(voyage.own().score > 0, hurts, "{weapon:?} at {enemy:?}");
    }
}

#[test]
fn an_edge_crossed_between_views_is_still_charted() {
    let mut voyage = Voyage::new(Course::Steer(Heading::South), &[]);
    voyage.play(10);
    assert_eq!(voyage.pilot.chart().mark(HOME, Heading::South), Mark::Unknown);
    voyage.skip(10);
    assert_eq!(voyage.pilot.chart().mark(HOME, Heading::South), Mark::Open);
}

#[test]
fn death_cancels_a_course_but_not_collecting_or_the_chart() {
    let steer = Course::Steer(Heading::South);
    for (course, after) in [(steer, Course::Stop), (Course::Collect, Course::Collect)] {
        let mut voyage = Voyage::new(steer, &[]);
        voyage.play(20);
        voyage.pilot.course = course;
        let chart = *voyage.pilot.chart();
        voyage.state.field.agents[0].life = Life::Dead { steps_left: 15 };
        voyage.play(2);
        assert!(voyage.own().is_alive());
        assert_eq!((voyage.pilot.course, voyage.pilot.chart()), (after, &chart));
    }
}

#[test]
fn the_change_of_phase_cancels_a_course() {
    let mut voyage = Voyage::new(Course::GoTo(Tile::new(9, 9)), &[]);
    voyage.state.rules.discovery_ticks = 3;
    voyage.play(3);
    assert_eq!((voyage.pilot.course, voyage.pilot.chart()), (Course::Stop, &Chart::default()));
}

#[test]
fn a_newcomer_in_the_next_cell_is_not_taken_for_a_crossing() {
    let mut voyage = Voyage::new(Course::Stop, &[(HOME, Heading::East)]);
    let before = voyage.own();
    voyage.skip(1);
    let (view, newcomer) = (voyage.view(), Agent { position: Point::new(15.0, 5.0), ..before });
    assert!(wake::Wake::new((0, &before), &before, &view).is_some());
    assert!(wake::Wake::new((0, &before), &newcomer, &view).is_none());
}
