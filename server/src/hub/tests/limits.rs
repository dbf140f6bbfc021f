//! The limits that the hub keeps. Past each comes a refusal that names it.

use ironwake_shared::round::Submission;

use super::*;
use crate::origin::Origin;

fn from(harbour: &mut Harbour, name: &str, ip: &str) -> Client {
    harbour.greet(hello(name), Origin::network(ip.parse().unwrap()))
}

#[test]
fn a_chatterer_is_refused_and_a_flood_is_dismissed() {
    let mut harbour = Harbour::new();
    let (ada, grace) = (harbour.connect("ada"), harbour.connect("grace"));
    (0..30).for_each(|_| harbour.send(ada, ClientMessage::Ping));
    assert!(harbour.refusal(ada, ClientMessage::Ping).contains("30 messages a second"));
    harbour.send(grace, ClientMessage::Ping);
    assert_eq!(harbour.take(grace).pop(), Some(ServerMessage::Pong));

    harbour.wait(SECOND);
    harbour.take(ada);
    (0..1000).for_each(|_| harbour.send(ada, ClientMessage::Ping));
    assert_eq!(harbour.goodbye(ada).kind, GoodbyeKind::Retry);
    assert_eq!(harbour.take(ada).len(), 61);
}

#[test]
fn orders_that_advance_a_round_are_not_counted() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[("mode", "simultaneous")]);
    for round in 1..=40 {
        [ada, grace].into_iter().for_each(|client| harbour.pass(client, round));
    }
    assert_eq!(harbour.look(ada).status.round, 41);
}

#[test]
fn orders_that_are_only_repeated_are_counted() {
    let mut harbour = Harbour::new();
    let (ada, _, _) = harbour.duel("mothership", &[]);
    (0..30).for_each(|_| harbour.pass(ada, 1));
    let again = ClientMessage::Orders(Submission { round: 1, orders: None, ready: true });
    assert!(harbour.refusal(ada, again).contains("slow down"));
}

#[test]
fn guessing_codes_is_stopped_but_ones_own_seat_stays_open() {
    let mut harbour = Harbour::new();
    let (_, secret) = harbour.host("mary", "battleship", &[]);
    let (_, _, own) = harbour.duel("battleship", &[]);
    let guesser = from(&mut harbour, "ada", "192.0.2.1");
    let guess = ClientMessage::JoinRoom("000000".parse().unwrap());
    (0..10).for_each(|_| assert!(harbour.refusal(guesser, guess.clone()).contains("no room")));
    let lucky = ClientMessage::JoinRoom(secret);
    assert!(harbour.refusal(guesser, lucky).contains("10 wrong codes a minute"));

    harbour.send(guesser, ClientMessage::JoinRoom(own));
    assert_eq!(harbour.room(guesser).code, own);
    let neighbour = from(&mut harbour, "emmy", "192.0.2.2");
    assert!(harbour.refusal(neighbour, guess.clone()).contains("no room"));
    harbour.wait(MINUTE);
    assert!(harbour.refusal(guesser, guess).contains("no room"));
}

#[test]
fn new_identities_are_limited_for_each_address_but_loopback() {
    let mut harbour = Harbour::new();
    for number in 0..60 {
        from(&mut harbour, &format!("remote {number}"), "192.0.2.1");
        from(&mut harbour, &format!("local {number}"), "127.0.0.1");
    }
    let refused = from(&mut harbour, "one more", "192.0.2.1");
    assert!(harbour.goodbye(refused).reason.contains("60 new players an hour"));
    for (name, ip) in [("remote 0", "192.0.2.1"), ("a", "192.0.2.2"), ("b", "127.0.0.1")] {
        let client = from(&mut harbour, name, ip);
        assert_eq!(&*harbour.welcome(client).name, name);
    }
}

#[test]
fn an_identity_has_at_most_eight_matches() {
    let mut harbour = Harbour::new();
    let ada = harbour.connect("ada");
    for number in 0..8 {
        harbour.send(ada, create("battleship", &[], false));
        harbour.join(&format!("friend {number}"), harbour.room(ada).code);
    }
    let (_, open) = harbour.host("mary", "battleship", &[]);
    for ninth in [
        create("battleship", &[], false),
        ClientMessage::Queue { game: "battleship".into() },
        ClientMessage::JoinRoom(open),
    ] {
        assert!(harbour.refusal(ada, ninth).contains("8 open rooms and matches"));
    }
    harbour.send(ada, ClientMessage::Resign);
    harbour.send(ada, ClientMessage::JoinRoom(open));
    assert_eq!(harbour.room(ada).code, open);
}
