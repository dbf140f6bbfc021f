use proptest::prelude::*;

use super::*;
use crate::Viewer;
use crate::game::Game;
use crate::games::battleship::{Direction, Fleet, Impact, Placement, SEATS, Ship, Shot, State};
use crate::games::testing::{A, B, play_round, start};

const SIZE: u8 = 10;

fn ship(index: usize) -> Ship {
    view_after(&[], &[]).rules.ships()[index]
}

fn tile(name: &str) -> Tile {
    name.parse().unwrap()
}

fn battle(choices: &[(&str, &str)], seed: u64) -> State {
    let mut state = start::<Battleship>(choices, seed);
    state.resolve(&[None, None]);
    state
}

/// What `A` sees after making `shots`.
fn view_after(choices: &[(&str, &str)], shots: &[(&str, Impact)]) -> View {
    let shots = shots.iter().map(|&(at, result)| Shot { by: A, at: tile(at), result }).collect();
    View { shots, ..battle(choices, 0).view(A.into()) }
}

const HIT: Impact = Impact::Hit { ship: None };

fn every_variant() -> impl Iterator<Item = [(&'static str, &'static str); 7]> {
    let boards =
        [("10", "classic"), ("12", "6,1"), ("7", "russian"), ("6", "small"), ("10", "german")];
    (0..24).map(move |n| {
        let (size, fleet) = boards[n % boards.len()];
        [
            ("mode", ["alternating", "simultaneous"][n % 2]),
            ("salvo", ["false", "true"][n / 2 % 2]),
            ("touching", ["false", "true"][n / 4 % 2]),
            ("report", ["outline", "strict", "named"][n / 8]),
            ("again", ["false", "false", "true"][n % 3]),
            ("size", size),
            ("fleet", fleet),
        ]
    })
}

/// `B` is played at random throughout, and `A` for the first few rounds after the placing.
#[test]
fn every_level_takes_over_and_plays_legally_under_every_setting() {
    for (choices, seed) in every_variant().zip(0..) {
        for level in Level::ALL {
            let mut state = start::<Battleship>(&choices, seed);
            for round in 0..=288 {
                if Battleship::verdicts(&state).is_none() {
                    let mut computer = ComputerPlayer::new(level, Dice::new(round));
                    let plays = |seat| seat == A && !(1..8).contains(&round);
                    play_round::<Battleship>(&mut state, 2, |seat, view| {
                        plays(seat).then(|| computer.orders(view))
                    });
                }
            }
            assert!(Battleship::verdicts(&state).is_some(), "{level} under {choices:?}");
        }
    }
}

#[test]
fn the_true_fleet_is_never_ruled_out() {
    for (choices, seed) in every_variant().zip(0..) {
        let mut state = battle(&choices, seed);
        let fleet = state.view(B.into()).fleets[B.index()].clone().unwrap();
        while Battleship::verdicts(&state).is_none() {
            let known = Deduction::new(&state.view(A.into()), B);
            for (ship, placement) in fleet.ships() {
                assert!(known.hulls(ship).contains(&placement.cells(ship)), "{choices:?}");
            }
            state.resolve(&[None, None]);
        }
    }
}

/// The shots that `level` needs in all to sink `fleets` random fleets.
fn shots_to_sink(level: Level, choices: &[(&str, &str)], fleets: u64) -> usize {
    let hunt = |seed: u64| {
        let (mut state, mut gunner) =
            (battle(choices, seed), ComputerPlayer::new(level, Dice::new(!seed)));
        while Battleship::verdicts(&state).is_none() {
            state.lead = A;
            state.resolve(&[Some(gunner.orders(&state.view(A.into()))), None]);
        }
        state.shots.len()
    };
    (0..fleets).map(hunt).sum()
}

#[test]
fn higher_levels_need_fewer_shots() {
    for choice in
        [("report", "strict"), ("salvo", "true"), ("touching", "false"), ("fleet", "german")]
    {
        let shots = Level::ALL.map(|level| shots_to_sink(level, &[choice], 30));
        assert!(shots[0] > shots[1] && shots[1] > shots[2], "{choice:?}: {shots:?}");
    }
}

#[test]
fn hard_hides_nearer_the_rim_than_chance_does() {
    let (rules, mut dice) = (view_after(&[], &[]).rules, Dice::new(1));
    let on_rim = |at: &Tile| at.x.min(at.y) == 0 || at.x.max(at.y) == SIZE - 1;
    let [hidden, random] = [placement::fleet, Fleet::random].map(|place| {
        let ships = (0..200).flat_map(|_| place(rules, &mut dice).0);
        ships.flat_map(|(ship, placement)| placement.tiles(ship)).filter(on_rim).count()
    });
    assert!(hidden * 10 > random * 11, "{hidden} against {random}");
}

#[test]
fn the_opening_odds_add_up_to_a_fleet() {
    let advice = Advice::new(&view_after(&[], &[]), &[]).unwrap();
    let total: f64 = Tile::grid(SIZE, SIZE).map(|tile| advice.chance(tile)).sum();
    assert!((total - 17.0).abs() < 1e-9, "{total}");
    assert!(advice.chance(tile("E5")) > advice.chance(tile("A1")));
}

#[test]
fn a_cornered_ship_is_certain() {
    let view = view_after(&[], &[("A1", HIT), ("B1", Impact::Miss)]);
    let advice = Advice::new(&view, &[]).unwrap();
    assert!(advice.chance(tile("A2")) > 0.999);
    assert_eq!(advice.best(), Some(tile("A2")));
    assert_eq!(["A1", "B1", "K1"].map(|at| advice.chance(tile(at))), [0.0; 3]);
    assert_eq!(Advice::new(&view, &[tile("A2")]).unwrap().best(), Some(tile("A3")));
}

#[test]
fn no_ship_is_sought_beside_a_wreck_when_ships_may_not_touch() {
    let shots = [("A1", HIT), ("A2", Impact::Sunk { ship: ship(4), hull: None })];
    for touching in ["true", "false"] {
        let advice = Advice::new(&view_after(&[("touching", touching)], &shots), &[]).unwrap();
        assert_eq!(advice.chance(tile("B3")) > 0.0, touching == "true");
    }
}

/// Five lone hits have too many explanations to try, and each of them damages all five ships.
#[test]
fn a_sampled_survey_still_accounts_for_every_cell() {
    let view = view_after(&[], &["B2", "C8", "E5", "H3", "I9"].map(|at| (at, HIT)));
    let known = Deduction::new(&view, B);
    let odds = Odds::new(&known, &mut Dice::new(1));
    assert!(odds.damaged[tile("E6")] > 0.2);
    let rest = odds.untouched(&known, known.untried(), |_| 1.0).sum(view.rules.grid());
    assert!((odds.damaged.sum(view.rules.grid()) + rest - 12.0).abs() < 1e-6);
}

#[test]
fn only_a_player_in_battle_is_advised() {
    assert_eq!(Advice::new(&start::<Battleship>(&[], 0).view(A.into()), &[]), None);
    assert_eq!(Advice::new(&battle(&[], 0).view(Viewer::Spectator), &[]), None);
}

fn any_shot() -> impl Strategy<Value = Shot> {
    let at = || (0..=SIZE, 0..=SIZE).prop_map(|(x, y)| Tile::new(x, y));
    let ship = || (0..5_usize).prop_map(ship);
    let hull = at().prop_map(|at| Placement { at, dir: Direction::Down });
    let result = prop_oneof![
        10 => Just(Impact::Miss),
        20 => Just(HIT),
        1 => ship().prop_map(|ship| Impact::Hit { ship: Some(ship) }),
        1 => (ship(), prop::option::of(hull)).prop_map(|(ship, hull)| Impact::Sunk { ship, hull }),
    ];
    let by = prop::sample::select(SEATS.to_vec());
    (by, at(), result).prop_map(|(by, at, result)| Shot { by, at, result })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reports_that_no_fleet_could_give_still_get_legal_orders(
        choices in prop::sample::select(every_variant().collect::<Vec<_>>()),
        shots in prop::collection::vec(any_shot(), 0..120),
    ) {
        let view = View { shots, ..view_after(&choices, &[]) };
        prop_assume!(!view.waters(B).untried().is_empty());
        for level in Level::ALL {
            prop_assert_eq!(Battleship::check(&view, &ComputerPlayer::new(level, Dice::new(1)).orders(&view)), Ok(()));
        }
        let advice = Advice::new(&view, &[]).unwrap();
        prop_assert!(Tile::grid(SIZE, SIZE).all(|at| (0.0..=1.0).contains(&advice.chance(at))));
    }
}

#[test]
fn ships_found_on_the_rim_raise_the_odds_there() {
    let sunk = |index, at: &str| {
        let hull = Placement { at: tile(at), dir: Direction::Across };
        let cells = Vec::from_iter(hull.tiles(ship(index)).map(|it| it.to_string()));
        let results = [
            vec![HIT; cells.len() - 1],
            vec![Impact::Sunk { ship: ship(index), hull: Some(hull) }],
        ];
        cells.into_iter().zip(results.concat())
    };
    let rim_against_middle = |wrecks: [&str; 2]| {
        let shots = Vec::from_iter(sunk(0, wrecks[0]).chain(sunk(1, wrecks[1])));
        let shots = Vec::from_iter(shots.iter().map(|(at, result)| (&**at, *result)));
        let advice = Advice::new(&view_after(&[], &shots), &[]).unwrap();
        advice.chance(tile("F10")) / advice.chance(tile("F6"))
    };
    assert!(rim_against_middle(["A2", "J3"]) > 1.0);
    assert!(rim_against_middle(["B2", "I3"]) < 1.0);
}
