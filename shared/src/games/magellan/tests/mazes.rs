//! What holds of every maze.

use std::collections::BTreeSet;

use super::*;
use crate::games::magellan::map::{Maze, ring};

fn starts() -> impl Iterator<Item = State> {
    (0..20).map(|seed| State::new(Rules::STANDARD, MOST_AGENTS, Dice::new(seed)))
}

#[test]
fn one_route_joins_any_two_cells() {
    for state in starts() {
        let walls = state.maze.walls;
        assert_eq!(walls.iter().filter(|edge| !edge.is_border()).count(), 81);
        let reached = (0..100).flat_map(|moves| ring(&walls, Tile::new(0, 0), moves));
        assert_eq!(BTreeSet::from_iter(reached).len(), 100);
        assert!(validate::is_valid_start(&state, MOST_AGENTS));
    }
}

#[test]
fn agents_start_apart_and_are_dealt_round_the_treasure() {
    for mut state in starts() {
        let cells =
            |state: &State| Vec::from_iter(state.field.living().map(|it| it.1.position.cell()));
        assert_eq!(BTreeSet::from_iter(cells(&state)).len(), MOST_AGENTS);
        let treasure = state.skip_to_the_treasure().cell();
        let (approaches, cells) = (ring(&state.maze.walls, treasure, 4), cells(&state));
        assert!(approaches.len() >= 4 && cells.iter().all(|cell| approaches.contains(cell)));
        assert!(
            cells.windows(approaches.len()).all(|it| BTreeSet::from_iter(it).len() == it.len())
        );
    }
}

#[test]
fn a_square_touches_a_wall_from_either_side_and_at_its_end() {
    let walls = Walls::from_iter(Edge::between(Tile::new(0, 0), Tile::new(1, 0)));
    for (x, y, touches) in [
        (9.5, 5.0, true),
        (9.49, 5.0, false),
        (10.5, 5.0, true),
        (10.51, 5.0, false),
        (10.5, 10.5, true),
        (10.0, 10.51, false),
    ] {
        assert_eq!(walls.stop(Point::new(x, y), 1.0), touches, "{x}, {y}");
    }
}

#[test]
fn a_start_with_a_gap_in_the_border_or_a_wild_number_is_unsound() {
    let forgeries: [fn(&mut State); 4] = [
        |state| state.maze.walls.remove(Edge::of(Tile::new(0, 0), Facing::West)),
        |state| state.rules.agent_speed = f64::NAN,
        |state| state.rules.ticks = u16::MAX,
        |state| state.agent(B).position.x = f64::INFINITY,
    ];
    for (mut state, forge) in starts().zip(forgeries) {
        forge(&mut state);
        assert!(!validate::is_valid_start(&state, MOST_AGENTS));
    }
}

#[test]
fn every_agent_has_an_approach_of_its_own() {
    for agents in [6, 11, MOST_AGENTS] {
        let mut maze = Maze::new(4, agents, &mut Dice::new(agents as u64));
        let cells = Vec::from_iter((0..agents).map(|_| maze.approaches.deal().cell()));
        assert!((1..agents).all(|index| !cells[..index].contains(&cells[index])), "{cells:?}");
    }
}
