use super::*;
use crate::Seat;
use crate::game::{Game, Level};
use crate::games::magellan::{Edge, Mark, State, Weapon};
use crate::games::testing::{self, A, play_round};

fn start(players: usize, seed: u64) -> State {
    testing::start::<Magellan>(&[("players", &players.to_string())], seed)
}

fn explorer(level: Level) -> ComputerPlayer {
    ComputerPlayer::new(Params::of(level), Dice::new(0))
}

/// Plays a tick in which only the first seat acts.
fn play(state: &mut State, explorer: &mut ComputerPlayer) {
    let seats = state.field.agents.len();
    play_round::<Magellan>(state, seats, |seat, view| (seat == A).then(|| explorer.orders(view)));
}

/// Checks `chart` against the maze, and counts its marks off the border.
fn true_marks(chart: &Chart, state: &State) -> usize {
    let marked = Edge::all().filter(|&edge| !edge.is_border() && chart.at(edge) != Mark::Unknown);
    let check = |&edge: &Edge| {
        assert_eq!(chart.at(edge) == Mark::Wall, state.maze.walls.contains(edge), "{edge:?}");
    };
    marked.inspect(check).count()
}

#[test]
fn no_edge_is_marked_wrongly_among_erratic_agents_and_lost_views() {
    for seed in 0..4 {
        let (mut state, mut dice) = (start(8, seed), Dice::new(seed));
        (state.rules.discovery_ticks, state.rules.ticks) = (250, 400);
        let mut explorers = Level::ALL.map(explorer);
        let mut absence = 0_usize;
        while Magellan::verdicts(&state).is_none() {
            absence = if dice.below(30) == 0 { dice.below(25) } else { absence.saturating_sub(1) };
            let orders = Seat::all(8).map(|seat| match explorers.get_mut(seat.index()) {
                Some(_) if absence > 0 => None,
                Some(explorer) => Some(explorer.orders(&Magellan::view(&state, seat.into()))),
                // Whole coordinates lead into corners and along walls.
                None => (dice.below(20) == 0).then(|| {
                    let [x, y] = [(); 2].map(|()| dice.below(21) as f64 * 5.0);
                    Orders::heading_for(Point::new(x, y))
                }),
            });
            let orders: Vec<_> = orders.collect();
            Magellan::resolve(&mut state, &orders);
        }
        let [easy, normal, hard] = explorers.map(|it| true_marks(it.pilot.chart(), &state));
        assert!(easy > 0 && normal > 0 && hard > easy.max(normal), "{easy}, {normal}, {hard}");
    }
}

#[test]
fn the_counts_and_the_tree_each_prove_more_and_nothing_false() {
    for seed in 0..20 {
        let (state, mut dice) = (start(2, seed), Dice::new(seed));
        let mut chart = Chart::default();
        for edge in Edge::all().filter(|_| dice.below(10) < 6) {
            chart
                .learn(edge, if state.maze.walls.contains(edge) { Mark::Wall } else { Mark::Open });
        }
        let seen = true_marks(&chart, &state);
        let [counted, reasoned] = [false, true].map(|as_tree| {
            deduction::deduce(&mut chart, &state.maze.walls.grid(), as_tree);
            true_marks(&chart, &state)
        });
        assert!(seen < counted && counted < reasoned, "{seen}, {counted}, {reasoned}");
    }
}

#[test]
fn hard_takes_over_after_the_treasure_appears_and_finds_it() {
    let found = (0..10).filter(|&seed| {
        let mut state = start(2, seed);
        (state.rules.discovery_ticks, state.rules.ticks) = (1, 181);
        Magellan::resolve(&mut state, &[None, None]);
        let mut hard = explorer(Level::Hard);
        while Magellan::verdicts(&state).is_none() {
            play(&mut state, &mut hard);
        }
        state.field.coins.is_empty()
    });
    assert!(found.count() >= 8);
}

#[test]
fn every_level_collects_coins() {
    for level in Level::ALL {
        let (mut state, mut explorer) = (start(1, 3), explorer(level));
        (0..400).for_each(|_| play(&mut state, &mut explorer));
        assert!(state.field.agents[0].score >= 80, "{level}");
    }
}

#[test]
fn a_led_shot_hits_an_enemy_that_a_straight_one_misses() {
    let scores = [false, true].map(|leads| {
        let mut state = start(2, 0);
        state.field.coins.clear();
        let [own, enemy] = &mut state.field.agents[..] else { panic!("two agents") };
        (own.position, own.weapon) = (Point::new(5.0, 5.0), Weapon::Cannon);
        (enemy.position, enemy.destination) = (Point::new(15.0, 1.0), Some(Point::new(15.0, 9.0)));
        let led = combat::lead(own.position, enemy, &state.rules);
        let mut orders = Orders::default();
        let spot = if leads { led } else { enemy.position };
        combat::fight(&mut orders, own, Some(spot), true, &state.rules);
        Magellan::resolve(&mut state, &[Some(orders), None]);
        (0..17).for_each(|_| drop(Magellan::resolve(&mut state, &[None, None])));
        state.field.agents[0].score
    });
    assert_eq!(scores, [0, 15]);
}
