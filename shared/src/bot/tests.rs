//! What bots may answer.

use schemars::JsonSchema;

use super::{BotJson, ParsedAnswer, schema};
use crate::game::EncodedView;
use crate::games::battleship::Battleship;
use crate::games::mothership::{Action, Mothership, Order, Orders};
use crate::games::testing::start;
use crate::{Payload, Seat, Tile};

/// Reads `line` in seat 0's first round. Whatever is accepted must also fit the schema.
fn read<G: BotJson<JsonOrders: JsonSchema>>(line: &str) -> Result<ParsedAnswer, String> {
    let state = start::<G>(&[], 1);
    let view = Payload::encode(&G::view(&state, Seat(0).into()));
    let encoded = EncodedView { view, events: Payload::encode::<[G::Event]>(&[]) };
    let interpreter = super::new_interpreter::<G>(&encoded).unwrap();
    let parsed = interpreter.parse_answer(1, line).map_err(|illegal| illegal.0)?;
    if matches!(parsed, ParsedAnswer::Orders(_)) {
        assert!(schema::admits(&schema::answer::<G::JsonOrders>(), line), "{line}");
    }
    Ok(parsed)
}

#[test]
fn a_fleet_is_placed_in_fleet_order() {
    let ships = ["A", "B", "C", "D", "E"].map(|row| format!(r#"{{"at":"{row}1","dir":"across"}}"#));
    let line = format!(r#"{{"round":1,"orders":{{"place":[{}]}}}}"#, ships.join(","));
    assert!(matches!(read::<Battleship>(&line), Ok(ParsedAnswer::Orders(_))));
}

#[test]
fn unit_orders_are_flat() {
    let go = |action| Order::Go { to: Tile::new(2, 1), action };
    for (task, order) in [
        (r#""hold""#, Order::Hold),
        (r#""wait","to":"B3""#, go(Action::Wait)),
        (r#""capture","to":"B3""#, go(Action::Capture)),
        (r#""attack","to":"B3""#, go(Action::Attack { target: None })),
        (r#""chase","target":1000"#, Order::Chase { target: crate::world::Id(1000) }),
    ] {
        let line = format!(r#"{{"round":1,"orders":{{"units":[{{"unit":0,"do":{task}}}]}}}}"#);
        let mut orders = Orders::default();
        orders.give(crate::world::Id(0), order);
        assert_eq!(read::<Mothership>(&line), Ok(ParsedAnswer::Orders(Payload::encode(&orders))));
    }
    let build = r#"{"round":1,"orders":{"queue":[{"builder":0,"kind":"jet"}]}}"#;
    assert!(matches!(read::<Mothership>(build), Ok(ParsedAnswer::Orders(_))));
}

#[test]
fn another_rounds_orders_are_not_looked_at() {
    assert_eq!(read::<Battleship>(r#"{"round":7,"orders":0}"#), Ok(ParsedAnswer::OtherRound(7)));
}

#[test]
fn a_refusal_says_what_is_wrong() {
    for (line, cause) in [
        ("thinking...", "standard error"),
        ("{'round': 1}", "not one line of valid JSON"),
        (r#"{"orders":{}}"#, "missing field `round`"),
        (r#"{"round":1,"orders":{"shoot":[]}}"#, "expected `place` or `fire`"),
        (r#"{"round":1,"orders":{"fire":["44"]}}"#, "\"44\" is not a position"),
        (r#"{"round":1,"orders":{"fire":["H4"]}}"#, "Place your fleet"),
    ] {
        let reason = read::<Battleship>(line).unwrap_err();
        assert!(reason.contains(cause), "{line}: {reason}");
    }
}
