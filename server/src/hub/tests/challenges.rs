//! Every way in which a challenge ends, and the bounds on making them.

use ironwake_shared::protocol::{ChallengeEnd, ChallengeId, Hello};

use super::*;
use crate::origin::Origin;

fn challenge(to: &str) -> ClientMessage {
    let settings = Settings::new(&games::find("battleship").unwrap().info);
    ClientMessage::Challenge { to: to.into(), game: "battleship".into(), settings }
}

/// Ada has challenged Grace.
fn challenged() -> (Harbour, Client, Client, ChallengeId) {
    let mut harbour = Harbour::new();
    let (ada, grace) = (harbour.visit("ada"), harbour.visit("grace"));
    harbour.send(ada, challenge("Grace"));
    let id = latest_id(&harbour, grace);
    (harbour, ada, grace, id)
}

fn latest_id(harbour: &Harbour, client: Client) -> ChallengeId {
    harbour
        .latest(client, |m| if let ServerMessage::Challenge(it) = m { Some(&it.id) } else { None })
}

#[track_caller]
fn end(harbour: &Harbour, client: Client) -> ChallengeEnd {
    harbour.latest(client, |message| match message {
        ServerMessage::ChallengeEnded { end, .. } => Some(end),
        _ => None,
    })
}

#[test]
fn accepting_begins_the_match_and_ends_both_players_other_plans() {
    let (mut harbour, ada, grace, id) = challenged();
    let mary = harbour.visit("mary");
    harbour.send(mary, challenge("ada"));
    harbour.send(ada, ClientMessage::Queue { game: "mothership".into() });
    for (client, request) in [
        (ada, ClientMessage::Accept(id)),
        (mary, ClientMessage::Accept(id)),
        (mary, ClientMessage::CallOff(id)),
    ] {
        assert!(harbour.refusal(client, request).contains("no longer open"));
    }
    harbour.send(grace, ClientMessage::Accept(id));
    harbour.wait(SECOND);
    assert_eq!(harbour.room(ada).code, harbour.room(grace).code);
    assert_eq!(harbour.room(ada).phase, Phase::Playing);
    assert_eq!(end(&harbour, mary), ChallengeEnd::Left);
    assert_eq!(harbour.lobby(mary).games[1].queued, 0);
}

#[test]
fn a_challenge_that_has_ended_cannot_be_accepted() {
    type Deed = fn(&mut Harbour, Client, ChallengeId);
    let deeds: [(Deed, ChallengeEnd); 4] = [
        (|it, ada, id| it.send(ada, ClientMessage::CallOff(id)), ChallengeEnd::Withdrawn),
        (|it, _, _| it.wait(MINUTE), ChallengeEnd::Expired),
        (|it, ada, _| it.drop_link(ada), ChallengeEnd::Left),
        (|it, ada, _| it.send(ada, create("mothership", &[], true)), ChallengeEnd::Left),
    ];
    for (deed, expected) in deeds {
        let (mut harbour, ada, grace, id) = challenged();
        deed(&mut harbour, ada, id);
        assert_eq!(end(&harbour, grace), expected);
        assert!(harbour.refusal(grace, ClientMessage::Accept(id)).contains("no longer open"));
        assert_eq!(harbour.hub.challenges.deadline(), None);
    }
}

#[test]
fn no_stands_for_a_minute() {
    let (mut harbour, ada, grace, id) = challenged();
    harbour.send(grace, ClientMessage::CallOff(id));
    assert_eq!(end(&harbour, ada), ChallengeEnd::Declined);
    let ada = harbour.visit("ada");
    assert!(harbour.refusal(ada, challenge("grace")).contains("just declined"));
    harbour.wait(MINUTE);
    harbour.send(ada, challenge("grace"));
    assert_ne!(latest_id(&harbour, grace), id);
}

#[test]
fn nobody_can_be_flooded() {
    let (mut harbour, ada, grace, _) = challenged();
    assert!(harbour.refusal(ada, challenge("grace")).contains("open already"));
    for _ in 0..4 {
        harbour.send(ada, ClientMessage::CallOff(latest_id(&harbour, ada)));
        harbour.send(ada, challenge("grace"));
    }
    harbour.send(ada, ClientMessage::CallOff(latest_id(&harbour, grace)));
    assert!(harbour.refusal(ada, challenge("grace")).contains("5 challenges a minute"));

    for number in 0..5 {
        let sailor = harbour.visit(&format!("sailor {number}"));
        harbour.send(sailor, challenge("grace"));
    }
    let mary = harbour.visit("mary");
    assert!(harbour.refusal(mary, challenge("grace")).contains("5 challenges to answer"));
}

#[test]
fn only_another_person_in_the_lobby_can_be_challenged() {
    let mut harbour = Harbour::new();
    let ada = harbour.visit("ada");
    let (hermit, _) = harbour.host("hermit", "battleship", &[]);
    let robot = harbour.greet(Hello { bot: true, ..hello("robot") }, Origin::InProcess);
    harbour.send(robot, ClientMessage::EnterLobby);
    for (name, reason) in
        [("ada", "yourself"), ("robot", "a bot"), ("hermit", "Nobody"), ("", "Nobody")]
    {
        assert!(harbour.refusal(ada, challenge(name)).contains(reason), "{name}");
    }
    assert!(harbour.refusal(hermit, challenge("ada")).contains("in the lobby"));
}
