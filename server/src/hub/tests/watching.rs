//! Spectators: how they come and go, and that they change nothing.

use ironwake_shared::Viewer;
use ironwake_shared::protocol::Code;

use super::*;
use crate::origin::Origin;

pub(super) fn watch(harbour: &mut Harbour, name: &str, code: Code) -> Client {
    let client = harbour.connect(name);
    harbour.send(client, ClientMessage::Watch(code));
    client
}

/// A letter for each message: a room's phase, `s`napshot, `u`pdate or `c`losing.
fn story(harbour: &mut Harbour, client: Client) -> String {
    let letter = |message| match message {
        ServerMessage::Room(room) => {
            assert_eq!(room.you, None);
            format!("{:?}", room.phase).chars().next()
        }
        ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => {
            assert_eq!((snapshot.viewer, snapshot.submitted), (Viewer::Spectator, None));
            Some('s')
        }
        ServerMessage::Match(MatchMessage::Update(_)) => Some('u'),
        ServerMessage::RoomClosed(_) => Some('c'),
        _ => None,
    };
    harbour.take(client).into_iter().filter_map(letter).collect()
}

#[test]
fn a_spectator_follows_a_room_from_its_opening_through_a_rematch_to_its_close() {
    let mut harbour = Harbour::new();
    let (ada, code) = harbour.host("ada", "battleship", &[]);
    let mary = watch(&mut harbour, "mary", code);
    let grace = harbour.join("grace", code);
    [ada, grace].into_iter().for_each(|player| harbour.pass(player, 1));
    harbour.send(ada, ClientMessage::Resign);
    assert_eq!(story(&mut harbour, mary), "WPsuuF");

    let late = watch(&mut harbour, "late", code);
    [ada, grace].into_iter().for_each(|player| harbour.send(player, ClientMessage::Rematch));
    assert_eq!(story(&mut harbour, late), "FsFPs");
    harbour.send(ada, ClientMessage::Resign);
    [ada, grace].into_iter().for_each(|player| harbour.send(player, ClientMessage::EnterLobby));
    assert_eq!(story(&mut harbour, mary), "FPsuFFFc");
    assert_eq!(harbour.hub.rooms.codes(), []);
    assert!(harbour.refusal(mary, ClientMessage::Resign).contains("not in a room"));
}

#[test]
fn a_spectator_can_ask_nothing_of_the_room_but_a_free_seat() {
    let mut harbour = Harbour::new();
    let (ada, code) = harbour.host("ada", "battleship", &[]);
    let (mary, emmy) = (watch(&mut harbour, "mary", code), watch(&mut harbour, "emmy", code));
    harbour.send(emmy, ClientMessage::JoinRoom(code));
    assert_eq!((harbour.room(emmy).you, harbour.room(emmy).spectators), (Some(Seat(1)), 1));

    let orders = ironwake_shared::round::Submission { round: 1, orders: None, ready: true };
    for request in [
        ClientMessage::Orders(orders),
        ClientMessage::Resign,
        ClientMessage::Rematch,
        ClientMessage::SeatComputer { seat: Seat(1), level: None },
        ClientMessage::Configure { settings: harbour.room(ada).settings, public: true },
    ] {
        assert!(harbour.refusal(mary, request).contains("only watching"));
    }
    assert!(harbour.refusal(mary, ClientMessage::JoinRoom(code)).contains("ironwake watch"));
    harbour.send(ada, ClientMessage::Watch(code));
    assert_eq!(harbour.room(ada).you, Some(Seat(0)));
}

#[test]
fn the_gallery_is_bounded_and_players_hear_its_size_once() {
    let mut harbour = Harbour::with(|config| config.limits.spectators_per_room = 5);
    let (ada, _, code) = harbour.duel("mothership", &[]);
    harbour.take(ada);
    (0..5).for_each(|number| _ = watch(&mut harbour, &format!("fan {number}"), code));
    let late = harbour.connect("late");
    assert!(harbour.refusal(late, ClientMessage::Watch(code)).contains("allows 5"));
    let back = watch(&mut harbour, "fan 0", code);
    harbour.send(back, ClientMessage::Watch(code));
    assert_eq!(story(&mut harbour, back), "PsPs");
    harbour.wait(SECOND);
    assert_eq!((harbour.room(ada).spectators, harbour.take(ada).len()), (5, 1));

    harbour.drop_link(back);
    harbour.wait(SECOND);
    assert_eq!(harbour.room(ada).spectators, 4);
}

#[test]
fn spectators_neither_run_nor_stop_a_clock() {
    let clocks = |watched: bool| {
        let mut harbour = Harbour::new();
        let (ada, grace, code) = harbour.duel("mothership", &[]);
        let fans = ["mary", "emmy"].map(|name| watched.then(|| watch(&mut harbour, name, code)));
        fans[0].into_iter().for_each(|fan| harbour.drop_link(fan));
        harbour.wait(5 * SECOND);
        let running = harbour.look(ada).status;
        [ada, grace].into_iter().for_each(|player| harbour.drop_link(player));
        harbour.wait(10 * MINUTE);
        let ada = harbour.join("ada", code);
        (running, harbour.look(ada).status)
    };
    assert_eq!(clocks(true), clocks(false));
}

#[test]
fn only_public_matches_are_offered_and_the_most_watched_comes_first() {
    let mut harbour = Harbour::new();
    let (_, _, private) = harbour.duel("battleship", &[]);
    watch(&mut harbour, "friend", private);
    let (a, _, quick) = super::ratings::quick_match(&mut harbour, "a", "b");
    let host = harbour.connect("host");
    harbour.send(host, create("mothership", &[], true));
    let public = harbour.room(host).code;
    harbour.join("guest", public);
    let mary = harbour.connect("mary");
    harbour.send(mary, ClientMessage::EnterLobby);
    let live = |harbour: &mut Harbour| {
        harbour.wait(2 * SECOND);
        let live = harbour.lobby(mary).live;
        live.iter().map(|it| (it.room.code, it.rated, it.spectators)).collect::<Vec<_>>()
    };
    assert_eq!(live(&mut harbour), [(public, false, 0), (quick, true, 0)]);
    watch(&mut harbour, "fan", quick);
    assert_eq!(live(&mut harbour), [(quick, true, 1), (public, false, 0)]);
    harbour.send(a, ClientMessage::Resign);
    assert_eq!(live(&mut harbour), [(public, false, 0)]);
    assert!(!format!("{:?}", harbour.take(mary)).contains(&format!("{private:?}")));
}

#[test]
fn watching_and_joining_share_one_allowance_of_wrong_codes() {
    let mut harbour = Harbour::new();
    let (_, _, code) = harbour.duel("battleship", &[]);
    let mary = harbour.greet(hello("mary"), Origin::network("192.0.2.1".parse().unwrap()));
    let guess = ClientMessage::Watch("000000".parse().unwrap());
    (0..10).for_each(|_| assert!(harbour.refusal(mary, guess.clone()).contains("no room")));
    for lucky in [ClientMessage::Watch(code), ClientMessage::JoinRoom(code)] {
        assert!(harbour.refusal(mary, lucky).contains("10 wrong codes a minute"));
    }
}
