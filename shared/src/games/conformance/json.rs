//! What every game owes to bots.

use std::path::Path;
use std::time::Duration;

use schemars::{JsonSchema, Schema};

use super::TestGame;
use super::test_match::{TestMatch, erased};
use crate::bot::{self, BotJson, schema};
use crate::round::MatchMessage;
use crate::{Dice, Seat};

/// All that a bot in seat 0 would be sent, were it asked in every round of a random match.
fn transcript<G: TestGame>(choices: &[(&str, &str)]) -> Vec<String> {
    let (mut test_match, mut dice, seat) = (TestMatch::<G>::new(choices, 1), Dice::new(1), Seat(0));
    while test_match.runner.outcome().is_none() {
        test_match.play_round(|_, view| Some(G::random_orders(view, &mut dice)));
    }

    let mut message = test_match.messages(seat.into());
    let Some(MatchMessage::Snapshot(snapshot)) = message.next() else { panic!("no snapshot") };
    let mut interpreter = erased::<G>().interpreter(&snapshot.encoded).unwrap();
    let time = Duration::from_secs(5);
    let mut lines = vec![bot::start(&G::INFO, &test_match.record.settings, seat)];
    lines.extend([interpreter.round_line(1, time), bot::refused(1, "A reason.")]);
    for message in message {
        let MatchMessage::Update(update) = message else { continue };
        interpreter.advance(&update.change).unwrap();
        lines.push(match &update.outcome {
            Some(outcome) => interpreter.end_line(outcome.verdict(seat).unwrap()),
            None => interpreter.round_line(update.status.round, time),
        });
    }
    lines
}

/// A match's first lines, one from its middle, and its last.
pub(super) fn sample<G: TestGame>() -> String {
    let lines = transcript::<G>(&[]);
    [0, 1, 2, lines.len() / 2, lines.len() - 1].map(|index| &*lines[index]).join("\n")
}

pub(super) fn bots_get_what_the_schemas_promise<G>()
where
    G: TestGame<Event: JsonSchema> + BotJson<JsonView: JsonSchema, JsonOrders: JsonSchema>,
{
    let message = schema::message::<G::JsonView, G::Event>();
    assert_committed(&format!("{}-message.json", G::INFO.id), &message);
    assert_committed(&format!("{}-answer.json", G::INFO.id), &schema::answer::<G::JsonOrders>());
    for line in G::VARIANTS.iter().flat_map(|choices| transcript::<G>(choices)) {
        assert!(schema::admits(&message, &line), "{line}");
    }
    let empty = r#"{"type":"round","round":1,"time_ms":1,"view":{},"events":[]}"#;
    assert!(!schema::admits(&message, empty));
}

fn assert_committed(name: &str, schema: &Schema) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/schemas").join(name);
    let fresh = serde_json::to_string_pretty(schema).unwrap() + "\n";
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(committed.lines().eq(fresh.lines()), "{name} is stale: test with INSTA_UPDATE=always");
}
