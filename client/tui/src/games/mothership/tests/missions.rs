//! Each mission, solved in par through plain mode.

use ironwake_shared::game::Verdict;

use super::*;
use crate::games::PlainGame;

/// Each mission's rounds.
const SOLUTIONS: [&[&str]; 10] = [
    &["C3 attack C9; D5 go E7", "C5 attack C9; E7 go C9", ""],
    &["D5 go D8", "", ""],
    &["C5 wait D4", "D4 go D6", "D6 attack C9", ""],
    &["build jet", "C2 attack C11", "C6 attack C11", ""],
    &["D2 go B2", "B2 attack D9", "B5 go D5", "D5 attack D9"],
    &[
        "C3 go A3; D3 go B5; E3 go C3",
        "A3 go B2; B5 go C8; C3 attack D12",
        "B2 go D2; C8 hold; C6 attack D12",
        "D2 attack D12; C8 go C12; D8 attack D12",
        "C12 attack D12",
    ],
    &[
        "C1 go C3; C3 capture C5",
        "C3 go B2; C5 go E5",
        "B2 capture A3; E5 capture E2",
        "A3 go A4",
        "A4 go A6; build jet",
        "B6 attack C10",
        "",
    ],
    &[
        "G12 capture G15; build jet",
        "A2 attack I17",
        "G15 go F15; A6 attack I17; build destroyer",
        "F15 wait G15; G15 attack I17",
        "G15 attack I17",
    ],
    &["G1 go G3", "G3 go G5", "G5 go F5", "", ""],
    &[
        "D2 attack D10; B3 attack F9; D3 attack F9",
        "D4 attack D9; C6 go E6; D5 attack E10; F3 attack D11",
        "D6 attack E9; E6 attack C10; D7 hold; E5 go E8",
        "D8 attack G10; C8 go E8; D7 attack F11; E8 go D10",
        "E9 go F10; E8 go F11; D9 go F9; D10 attack G11",
    ],
];

/// The rounds in which mission `index` is won, if `orders` win it.
fn rounds_to_win(index: usize, orders: impl Fn(&View) -> Orders) -> Option<u32> {
    let opening = Opening { dice: Dice::new(0), first: ADA };
    let mut state = Mothership::start(&Settings::lesson(&Mothership::INFO, index), opening);
    assert!(Mothership::is_valid_start(&state, 2));
    let mut enemy = Mothership::computer(Level::Easy, Dice::new(index as u64));
    loop {
        let [own, theirs] = [ADA, Seat(1)].map(|seat| Mothership::view(&state, seat.into()));
        if let Some(verdicts) = Mothership::verdicts(&state) {
            return (verdicts[0] == Verdict::Win).then_some(own.round.into());
        }
        Mothership::resolve(&mut state, &[Some(orders(&own)), Some(enemy.orders(&theirs))]);
    }
}

#[test]
fn each_has_a_solution_in_par_and_a_plain_charge_misses_it() {
    let missions = &Mothership::INFO.lessons[1..];
    assert_eq!(missions.len(), SOLUTIONS.len());
    for ((mission, solution), index) in missions.iter().zip(SOLUTIONS).zip(1..) {
        let solved = rounds_to_win(index, |view| {
            let line =
                format!("{}; done", solution.get(usize::from(view.round) - 1).unwrap_or(&""));
            Plain::default().read(view, &line, &mut Dice::new(0)).unwrap().unwrap()
        });
        assert_eq!(solved, mission.par, "{}", mission.title);
        let charged = rounds_to_win(index, |view| {
            let (mut orders, target) = (Orders::default(), view.mothership(Seat(1)).unwrap().id);
            view.own_units().for_each(|unit| orders.give(unit.id, Order::Chase { target }));
            orders
        });
        assert!(charged.is_none() || charged > mission.par, "{}", mission.title);
    }
}
