//! How well the levels play. The benchmark has the exact figures.

use super::*;

/// The turns that `level` survives from `state`.
fn play(mut state: State, level: Level) -> u16 {
    let mut computer = SurvivorIsland::computer(level, Dice::new(1));
    while state.verdicts().is_none() {
        play_round::<SurvivorIsland>(&mut state, 1, |_, view| Some(computer.orders(view)));
    }
    state.sides[0].score.turns
}

fn solo(choices: &[(&str, &str)], seed: u64) -> State {
    start(&[choices, &[("players", "1")]].concat(), seed)
}

#[test]
fn each_level_outlasts_the_one_below_and_hard_averages_twenty_turns() {
    const ISLANDS: u16 = 6;
    for preset in ["classic", "bastion"] {
        let score = |level, seed: u16| play(solo(&[("preset", preset)], seed.into()), level);
        let totals = Level::ALL.map(|level| (0..ISLANDS).map(|seed| score(level, seed)).sum());
        let [easy, normal, hard]: [u16; 3] = totals;
        assert!(easy < normal && normal < hard && hard >= 20 * ISLANDS, "{preset}: {totals:?}");
    }
}

#[test]
fn hard_puts_everything_into_one_peak_in_classic() {
    let view = solo(&[("preset", "classic")], 0).view(A.into());
    let orders = SurvivorIsland::computer(Level::Hard, Dice::new(1)).orders(&view);
    let Forecast { held, raised, .. } = view.forecast(&orders).unwrap();
    assert_eq!((raised.height(held[0]), &held), (Some(6), &vec![held[0]; 3]));
}

#[test]
fn a_match_under_way_is_taken_up() {
    let mut state = solo(&[], 0);
    (0..3).for_each(|_| drop(state.resolve(&[None])));
    assert!(play(state.clone(), Level::Hard) > let_sink(&mut state)[0] + 3);
}

#[test]
fn every_level_plays_the_extremes() {
    let extremes: [&[_]; 3] = [
        &[("size", "16"), ("needed", "205"), ("peak", "1"), ("raises", "12")],
        &[("size", "16"), ("needed", "1"), ("raises", "1"), ("cost", "9"), ("flooding", "seep")],
        &[("size", "3"), ("needed", "8"), ("raises", "12"), ("cost", "1")],
    ];
    for choices in extremes {
        let idle = let_sink(&mut solo(choices, 0))[0];
        for level in Level::ALL {
            assert!(play(solo(choices, 0), level) >= idle, "{level} on {choices:?}");
        }
    }
}
