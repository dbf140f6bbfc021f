//! The worked cases of the rules.

use super::*;

#[test]
fn an_agent_walks_until_a_wall_stops_it() {
    let mut state = open_field(&[(5.0, 5.0)]);
    state.maze.walls.insert(Edge::of(Tile::new(0, 0), Facing::East));
    state.play([(A, go(15.0, 5.0))]);
    assert_near(state.agent(A).position, 5.345, 5.0);
    for ticks in [12, 5] {
        state.wait(ticks);
        assert_near(state.agent(A).position, 9.485, 5.0);
    }
}

#[test]
fn a_shot_hits_on_step_26_and_seven_kill() {
    let mut state = armed(Weapon::Cannon, &[(5.0, 5.0), (8.0, 5.0)]);
    for _ in 0..2 {
        state.play([(A, shoot(20.0, 5.0))]);
        assert_eq!(state.agent(B).health, 100);
    }
    let events = state.play([(A, shoot(20.0, 5.0))]);
    assert_eq!(events, [Event::Hit { by: A, victim: B, weapon: Weapon::Cannon, damage: 15 }]);
    assert_eq!((state.agent(B).health, state.agent(A).score), (85, 15));
    (0..6).for_each(|_| drop(state.play([(A, shoot(20.0, 5.0))])));
    // Four steps of the tick came after the sixth.
    assert_eq!(state.agent(B).life, Life::Dead { steps_left: 167 - 4 });
    assert_eq!((state.agent(B).health, state.agent(A).score), (0, 7 * 15));
}

#[test]
fn a_blade_kills_on_step_25() {
    let mut state = armed(Weapon::Blade, &[(5.0, 5.0), (6.5, 5.0)]);
    for (health, score) in [(60, 40), (20, 80), (0, 100)] {
        state.wait(1);
        assert_eq!((state.agent(B).health, state.agent(A).score), (health, score));
    }
    assert_eq!(state.agent(B).life, Life::Dead { steps_left: 167 - 5 });
}

#[test]
fn a_switch_cancels_a_shot_even_to_the_same_weapon() {
    let mut state = armed(Weapon::Cannon, &[(5.0, 5.0)]);
    state.play([(A, Orders { switch: Some(Weapon::Cannon), ..shoot(20.0, 5.0) })]);
    assert_eq!(state.field.shots, []);
    state.play([(A, shoot(20.0, 5.0))]);
    assert_eq!(state.field.shots.len(), 1);
}

#[test]
fn a_wall_between_two_blocks_counts_in_both() {
    let mut walls = Walls::border();
    walls.insert(Edge::of(Tile::new(0, 0), Facing::East));
    walls.insert(Edge::of(Tile::new(1, 0), Facing::South));
    walls.insert(Edge::of(Tile::new(0, 1), Facing::South));
    let Grid(counts) = walls.grid();
    assert_eq!([counts[0][0], counts[1][0], counts[0][1], counts[2][2]], [7, 3, 2, 0]);
}

#[test]
fn two_agents_share_the_treasure_and_the_first_place() {
    let mut state = open_field(&[(5.0, 5.0); 3]);
    let Point { x, y } = state.skip_to_the_treasure();
    state.agent(A).position = Point::new(x - 2.6, y);
    state.agent(B).position = Point::new(x, y + 2.6);
    state.play([(A, go(x, y)), (B, go(x, y))]);
    let points = Magellan::scores(&state).unwrap().into_iter().map(|score| score.points);
    assert_eq!(Vec::from_iter(points), [600, 600, 0]);
    assert_eq!(state.verdicts(), Some(vec![Verdict::Draw, Verdict::Draw, Verdict::Loss]));
    assert_near(state.agent(A).position, x - 2.6 + 3.0 * 0.0345, y);
}

#[test]
fn saved_bytes_come_back_followed_by_zeros() {
    let mut state = open_field(&[(5.0, 5.0)]);
    let mut save = |base64: &str| {
        let json = serde_json::json!({ "save": base64 });
        let orders = serde_json::from_value::<json::JsonOrders>(json).map(Orders::from).ok()?;
        assert_eq!(Magellan::check(&state.view(A.into()), &orders), Ok(()));
        state.play([(A, orders)]);
        Some(state.view(A.into()).saved.bytes().to_vec())
    };
    assert_eq!(save("SGk="), Some([&b"Hi"[..], &[0; 98]].concat()));
    assert_eq!(save(&"////".repeat(50)), Some(vec![0xff; 100]));
    assert_eq!(save("SGk="), Some([&b"Hi"[..], &[0xff; 98]].concat()));
    assert_eq!(save("SGk"), None);
}
