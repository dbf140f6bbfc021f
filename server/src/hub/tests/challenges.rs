//! Every way in which a challenge ends, and the bounds on making them.

use ironwake_shared::protocol::{ChallengeEnd, ChallengeId};

use super::*;

fn challenge(to: &str) -> ClientMessage {
    challenge_to(to, "battleship", &[])
}

/// Ada has challenged Grace.
fn challenged() -> (TestHub, Client, Client, ChallengeId) {
    let mut hub = TestHub::new();
    let (ada, grace) = (hub.enter_lobby("ada"), hub.enter_lobby("grace"));
    hub.send(ada, challenge("Grace"));
    let id = latest_id(&hub, grace);
    (hub, ada, grace, id)
}

fn latest_id(hub: &TestHub, client: Client) -> ChallengeId {
    hub.latest(client, |m| if let ServerMessage::Challenge(it) = m { Some(&it.id) } else { None })
}

#[track_caller]
fn end(hub: &TestHub, client: Client) -> ChallengeEnd {
    hub.latest(client, |message| match message {
        ServerMessage::ChallengeEnded { end, .. } => Some(end),
        _ => None,
    })
}

#[test]
fn accepting_begins_the_match_and_ends_both_players_other_plans() {
    let (mut hub, ada, grace, id) = challenged();
    let mary = hub.enter_lobby("mary");
    hub.send(mary, challenge("ada"));
    hub.send(ada, ClientMessage::Queue { game: "mothership".into() });
    let (accept, call_off) = (ClientMessage::Accept(id), ClientMessage::CallOff(id));
    for (client, request) in [(ada, accept.clone()), (mary, accept), (mary, call_off)] {
        assert!(hub.refusal(client, request).contains("no longer open"));
    }
    hub.send(grace, ClientMessage::Accept(id));
    hub.wait(SECOND);
    assert_eq!(hub.room(ada).code, hub.room(grace).code);
    assert_eq!(hub.room(ada).phase, Phase::Playing);
    assert_eq!(end(&hub, mary), ChallengeEnd::Left);
    assert_eq!(hub.lobby(mary).games[1].queued, 0);
}

#[test]
fn a_challenge_that_has_ended_cannot_be_accepted() {
    type Action = fn(&mut TestHub, Client, ChallengeId);
    let actions: [(Action, ChallengeEnd); 4] = [
        (|it, ada, id| it.send(ada, ClientMessage::CallOff(id)), ChallengeEnd::Withdrawn),
        (|it, _, _| it.wait(MINUTE), ChallengeEnd::Expired),
        (|it, ada, _| it.disconnect(ada), ChallengeEnd::Left),
        (|it, ada, _| it.send(ada, create("mothership", &[], true)), ChallengeEnd::Left),
    ];
    for (action, expected) in actions {
        let (mut hub, ada, grace, id) = challenged();
        action(&mut hub, ada, id);
        assert_eq!(end(&hub, grace), expected);
        assert!(hub.refusal(grace, ClientMessage::Accept(id)).contains("no longer open"));
        assert_eq!(hub.inner.places.challenges().deadline(), None);
    }
}

#[test]
fn a_declined_challenger_waits_a_minute() {
    let (mut hub, ada, grace, id) = challenged();
    hub.send(grace, ClientMessage::CallOff(id));
    assert_eq!(end(&hub, ada), ChallengeEnd::Declined);
    let ada = hub.enter_lobby("ada");
    assert!(hub.refusal(ada, challenge("grace")).contains("just declined"));
    hub.wait(MINUTE);
    hub.send(ada, challenge("grace"));
    assert_ne!(latest_id(&hub, grace), id);
}

#[test]
fn nobody_can_be_flooded() {
    let (mut hub, ada, grace, _) = challenged();
    assert!(hub.refusal(ada, challenge("grace")).contains("open already"));
    for _ in 0..4 {
        hub.send(ada, ClientMessage::CallOff(latest_id(&hub, ada)));
        hub.send(ada, challenge("grace"));
    }
    hub.send(ada, ClientMessage::CallOff(latest_id(&hub, grace)));
    assert!(hub.refusal(ada, challenge("grace")).contains("5 challenges a minute"));

    for number in 0..5 {
        let sailor = hub.enter_lobby(&format!("sailor {number}"));
        hub.send(sailor, challenge("grace"));
    }
    let mary = hub.enter_lobby("mary");
    assert!(hub.refusal(mary, challenge("grace")).contains("5 challenges to answer"));
}

#[test]
fn only_another_person_in_the_lobby_can_be_challenged() {
    let mut hub = TestHub::new();
    let ada = hub.enter_lobby("ada");
    let (hermit, _) = hub.host("hermit", "battleship", &[]);
    let robot = hub.log_in(Hello { bot: true, ..hello("robot") }, Origin::InProcess);
    hub.send(robot, ClientMessage::EnterLobby);
    let cases = [("ada", "yourself"), ("robot", "a bot"), ("hermit", "Nobody"), ("", "Nobody")];
    for (name, reason) in cases {
        assert!(hub.refusal(ada, challenge(name)).contains(reason), "{name}");
    }
    assert!(hub.refusal(hermit, challenge("ada")).contains("in the lobby"));
}
