//! The limits that the hub keeps. Past each comes a refusal that names it.

use super::*;

#[test]
fn too_many_messages_are_refused_and_a_flood_is_disconnected() {
    let mut hub = TestHub::new();
    let (ada, grace) = (hub.connect("ada"), hub.connect("grace"));
    (0..30).for_each(|_| hub.send(ada, ClientMessage::Ping));
    assert!(hub.refusal(ada, ClientMessage::Ping).contains("30 messages a second"));
    hub.send(grace, ClientMessage::Ping);
    assert_eq!(hub.take(grace).pop(), Some(ServerMessage::Pong));

    hub.wait(SECOND);
    hub.take(ada);
    (0..1000).for_each(|_| hub.send(ada, ClientMessage::Ping));
    assert_eq!(hub.goodbye(ada).kind, GoodbyeKind::Retry);
    assert_eq!(hub.take(ada).len(), 61);
}

#[test]
fn orders_that_advance_a_round_are_not_counted() {
    let (mut hub, ada, grace, _) = duel("battleship", &[("mode", "simultaneous")]);
    for round in 1..=40 {
        [ada, grace].into_iter().for_each(|client| hub.pass(client, round));
    }
    assert_eq!(hub.look(ada).status.round, 41);
}

#[test]
fn orders_that_are_only_repeated_are_counted() {
    let (mut hub, ada, _, _) = duel("mothership", &[]);
    (0..30).for_each(|_| hub.pass(ada, 1));
    assert!(hub.refusal(ada, ready(1, None)).contains("slow down"));
}

#[test]
fn guessing_codes_is_stopped_but_ones_own_seat_stays_open() {
    let mut hub = TestHub::new();
    let (_, secret) = hub.host("mary", "battleship", &[]);
    let (_, _, own) = hub.duel("battleship", &[]);
    let guesser = hub.log_in_from(hello("ada"), "192.0.2.1");
    let guess = ClientMessage::JoinRoom("000000".parse().unwrap());
    (0..10).for_each(|_| assert!(hub.refusal(guesser, guess.clone()).contains("no room")));
    let lucky = ClientMessage::JoinRoom(secret);
    assert!(hub.refusal(guesser, lucky).contains("10 wrong codes a minute"));

    hub.send(guesser, ClientMessage::JoinRoom(own));
    assert_eq!(hub.room(guesser).code, own);
    let neighbour = hub.log_in_from(hello("emmy"), "192.0.2.2");
    assert!(hub.refusal(neighbour, guess.clone()).contains("no room"));
    hub.wait(MINUTE);
    assert!(hub.refusal(guesser, guess).contains("no room"));
}

#[test]
fn new_identities_are_limited_for_each_address_but_loopback() {
    let mut hub = TestHub::new();
    for number in 0..60 {
        hub.log_in_from(hello(&format!("remote {number}")), "192.0.2.1");
        hub.log_in_from(hello(&format!("local {number}")), "127.0.0.1");
    }
    let refused = hub.log_in_from(hello("one more"), "192.0.2.1");
    assert!(hub.goodbye(refused).reason.contains("60 new players an hour"));
    for (name, ip) in [("remote 0", "192.0.2.1"), ("a", "192.0.2.2"), ("b", "127.0.0.1")] {
        let client = hub.log_in_from(hello(name), ip);
        assert_eq!(&*hub.welcome(client).name, name);
    }
}

#[test]
fn an_identity_has_at_most_eight_matches() {
    let mut hub = TestHub::new();
    let ada = hub.connect("ada");
    for number in 0..8 {
        hub.send(ada, create("battleship", &[], false));
        hub.join(&format!("friend {number}"), hub.room(ada).code);
    }
    let (_, open) = hub.host("mary", "battleship", &[]);
    for ninth in [
        create("battleship", &[], false),
        ClientMessage::Queue { game: "battleship".into() },
        ClientMessage::JoinRoom(open),
    ] {
        assert!(hub.refusal(ada, ninth).contains("8 open rooms and matches"));
    }
    hub.send(ada, ClientMessage::Resign);
    hub.send(ada, ClientMessage::JoinRoom(open));
    assert_eq!(hub.room(ada).code, open);
}
