//! Match history, and who may have a replay.

use ironwake_shared::game::Step;
use ironwake_shared::protocol::archive::{MatchNumber, PastMatch};
use ironwake_shared::replay::CheckedReplay;

use super::*;

const FIRST: Option<MatchNumber> = Some(MatchNumber(1));

fn history(hub: &mut TestHub, who: Client, before: Option<MatchNumber>) -> (Vec<PastMatch>, bool) {
    match hub.ask(who, Query::History { before }) {
        Answer::History { matches, more } => (matches, more),
        other => panic!("{other:?} is no history"),
    }
}

#[test]
fn a_replay_is_served_only_after_the_end_and_only_to_its_players() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    let eve = hub.connect("eve");
    let [own, first] = [None, FIRST].map(|of| Query::Replay { of, from: 0 });
    let refusal = hub.ask(ada, own);
    assert!(matches!(refusal, Answer::Refused(_)));
    assert_eq!(hub.ask(ada, first), refusal);
    assert_eq!(history(&mut hub, ada, None).0, []);

    hub.send(grace, ClientMessage::Resign);
    assert_eq!(hub.ask(eve, first), refusal);
    assert_eq!(history(&mut hub, eve, None).0, []);
    let answer = hub.ask(grace, own);
    hub.send(grace, ClientMessage::EnterLobby);
    assert_eq!(hub.ask(grace, first), answer);
    let Answer::Replay { you: Some(Seat(1)), part, more: false, .. } = answer else {
        panic!("{answer:?}");
    };
    assert_eq!(CheckedReplay::new(*part).unwrap().replay().names, ["ada".into(), "grace".into()]);
}

#[test]
fn a_spectator_has_the_replay_while_watching() {
    let (mut hub, _, grace, code) = duel("battleship", &[]);
    let (eve, query) = (hub.connect("eve"), Query::Replay { of: FIRST, from: 0 });
    hub.send(eve, ClientMessage::Watch(code));
    assert!(matches!(hub.ask(eve, query), Answer::Refused(_)));
    hub.send(grace, ClientMessage::Resign);
    assert!(matches!(hub.ask(eve, query), Answer::Replay { you: None, .. }));
    hub.send(eve, ClientMessage::EnterLobby);
    assert!(matches!(hub.ask(eve, query), Answer::Refused(_)));
}

#[test]
fn history_comes_in_pages_with_the_latest_first() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    for _ in 0..Answer::HISTORY_PAGE + 2 {
        hub.send(grace, ClientMessage::Resign);
        hub.send(ada, ClientMessage::Rematch);
        hub.send(grace, ClientMessage::Rematch);
        hub.wait(SECOND);
    }
    let (page, more) = history(&mut hub, ada, None);
    assert_eq!((page.len(), more, page[0].age_secs), (Answer::HISTORY_PAGE, true, 1));
    let (rest, more) = history(&mut hub, ada, page.last().map(|past| past.number));
    assert_eq!((Vec::from_iter(rest.iter().map(|past| past.number.0)), more), (vec![2, 1], false));
}

#[test]
fn a_long_record_comes_in_pages() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    hub.send(grace, ClientMessage::Resign);
    let step = Payload::encode(&Step::Round(vec![Some(Payload(vec![0; 10_000]))]));
    let db = hub.database();
    for position in 1..40 {
        db.execute("INSERT INTO steps VALUES (1, ?, ?)", (position, &step.0)).unwrap();
        let crc = crc32fast::hash(&[&i64::from(position).to_be_bytes(), &*step.0].concat());
        db.execute("UPDATE checksums SET sum = sum + ?", [crc]).unwrap();
    }
    let mut from = 0;
    loop {
        let answer = hub.ask(ada, Query::Replay { of: FIRST, from });
        assert!(Payload::encode(&answer).0.len() < 64 << 10);
        let Answer::Replay { part, more, .. } = answer else { panic!("{answer:?}") };
        from += part.record.steps.len() as u32;
        if !more {
            break assert_eq!(from, 40);
        }
    }
}

#[test]
fn queries_are_rate_limited() {
    let mut hub = TestHub::new();
    let ada = hub.connect("ada");
    let mut is_refused = || {
        hub.wait(Duration::from_millis(100));
        matches!(hub.ask(ada, Query::History { before: None }), Answer::Refused(_))
    };
    assert!((0..120).all(|_| !is_refused()));
    assert!((0..60).any(|_| is_refused()));
}
