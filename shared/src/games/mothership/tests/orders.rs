//! What is refused, what a round costs, and what damaged data can do.

use super::*;
use crate::Payload;
use crate::game::Replica;

#[test]
fn each_refusal_names_its_cause() {
    let mut game = Scenario::duel();
    let jet = game.unit(A, Kind::Jet, (0, 0));
    let (own, foreign) = (game.shipyard(A, (4, 2)), game.shipyard(B, (12, 10)));
    let refusal = |orders| Mothership::check(&game.view(A), &orders).unwrap_err().0;
    let units = |given: &[(Id, Order)]| {
        let units = given.iter().map(|&(unit, order)| UnitOrder { unit, order }).collect();
        refusal(Orders { units, queue: None })
    };
    let builds = |wanted: &[(Id, Kind)]| {
        let queue = wanted.iter().map(|&(builder, kind)| Build { builder, kind }).collect();
        refusal(Orders { units: Vec::new(), queue: Some(queue) })
    };
    let chase = |target| Order::Chase { target };

    assert_eq!(units(&[(jet, go((17, 0)))]), "A18 is off the board.");
    assert_eq!(units(&[(jet, go_and((1, 1), Action::Capture))]), "A Jet cannot capture.");
    assert_eq!(units(&[(jet, chase(mothership(A)))]), "The Mothership on C3 is your own.");
    assert_eq!(units(&[(jet, chase(foreign))]), "There is no such enemy in sight.");
    assert_eq!(units(&[(mothership(B), Order::Hold)]), "You have no unit 1000.");
    assert_eq!(units(&[(jet, Order::Hold); 2]), "The Jet on A1 has two orders.");
    assert_eq!(builds(&[(own, Kind::Jet)]), "That builds a Destroyer or a Submarine, not a Jet.");
    assert!(builds(&[(foreign, Kind::Destroyer)]).contains("your own Shipyards"));
    assert!(builds(&[(own, Kind::Destroyer); 2]).contains("only one unit"));
}

#[test]
fn a_quiet_round_costs_the_same_however_many_units_there_are() {
    let bytes = |jets| {
        let mut game = Scenario::duel();
        for x in 0..jets {
            game.unit(A, Kind::Jet, (x, 0));
        }
        let before = game.view(A);
        game.play();
        Payload::encode(&before.delta(&game.view(A))).0.len()
    };
    assert_eq!(bytes(10), bytes(0));
}

#[test]
fn damaged_states_and_views_cause_no_panic() {
    let mut game = Scenario::duel().in_fog();
    let shipyard = game.shipyard(A, (4, 2));
    let (a, b) = (game.unit(A, Kind::Submarine, (5, 6)), game.unit(B, Kind::Jet, (9, 6)));
    game.chase(a, b);
    game.enqueue(A, shipyard, Kind::Destroyer);
    game.play();
    let (whole, mut dice) = (Payload::encode(&game.state), Dice::new(1));
    let mut played = 0;
    for _ in 0..600 {
        let mut damaged = whole.clone();
        damaged.0[dice.below(whole.0.len())] = [0, 1, 7, 127, 255][dice.below(5)];
        let Ok(mut state) = damaged.decode::<State>() else { continue };
        let view = state.view(Some(A));
        let orders = Mothership::computer(Level::Normal, dice.clone()).orders(&view);
        view.plan(&orders);
        let report = Mothership::resolve(&mut state, &[Some(orders), None]);
        Mothership::events(&state, &report, Viewer::Spectator);
        played += 1;
    }
    assert!(played > 100);
}
