//! What viewers are told, and in how many bytes.

use super::*;
use crate::Payload;
use crate::game::Replica;

#[test]
fn mazes_with_one_grid_look_the_same_until_the_end() {
    let [mut one, mut other] = [Facing::East, Facing::South].map(|side| {
        let mut state = open_field(&[(5.0, 5.0), (25.0, 5.0)]);
        state.maze.walls.insert(Edge::of(Tile::new(4, 4), side));
        state.tick = state.rules.discovery_ticks - 1;
        state
    });
    while one.verdicts().is_none() {
        for viewer in [A.into(), Viewer::Spectator] {
            assert_eq!(one.view(viewer), other.view(viewer));
        }
        assert_eq!(one.play([]), other.play([]));
    }
    assert_eq!((one.tick, one.view(Viewer::Spectator).walls), (900, Some(one.maze.walls)));
}

#[test]
fn the_dead_see_nothing_until_they_return() {
    let mut state = armed(Weapon::Blade, &[(5.0, 5.0), (6.5, 5.0), (6.5, 5.0)]);
    state.agent(B).health = 4;
    let mut replica = state.view(B.into());
    for tick in 1..=17 {
        let report = state.play([]);
        replica.apply(replica.delta(&state.view(B.into()))).unwrap();
        assert_eq!(replica, state.view(B.into()));
        assert_eq!(replica.field.is_some(), tick == 17);
        let wound = Event::Hit { by: A, victim: B, weapon: Weapon::Blade, damage: 4 };
        let expected = match tick {
            1 => vec![wound, Event::Died { victim: B }],
            17 => vec![Event::Respawned { seat: B }],
            _ => Vec::new(),
        };
        assert_eq!(Magellan::events(&state, &report, B.into()), expected);
    }
}

#[test]
fn a_delta_names_a_shot_once() {
    let places = Vec::from_iter((0..16).map(|row| (5.0, 5.0 + 5.0 * f64::from(row))));
    let mut state = open_field(&places);
    state.field.agents.iter_mut().for_each(|agent| agent.weapon = Weapon::Cannon);
    let advance = |&(_, y)| Some(Orders { dest: Some(Point::new(95.0, y)), ..shoot(95.0, y) });
    let orders = Vec::from_iter(places.iter().map(advance));
    let mut replica = state.view(A.into());
    for _ in 0..20 {
        Magellan::resolve(&mut state, &orders);
        let delta = replica.delta(&state.view(A.into()));
        assert!(Payload::encode(&delta).0.len() < 1200);
        replica.apply(delta).unwrap();
    }
    assert_eq!((state.field.shots.len(), replica), (16 * 16, state.view(A.into())));
}

#[test]
fn more_than_the_store_holds_is_refused() {
    let view = open_field(&[(5.0, 5.0)]).view(A.into());
    let accepts = |bytes| {
        Magellan::check(&view, &Orders { save: vec![1; bytes], ..Orders::default() }).is_ok()
    };
    assert!(accepts(100) && !accepts(101));
}
