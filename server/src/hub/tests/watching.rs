//! Spectators: how they come and go, and that they change nothing.

use ironwake_shared::Viewer;
use ironwake_shared::protocol::Code;

use super::*;
use crate::origin::Origin;

pub(super) fn watch(hub: &mut TestHub, name: &str, code: Code) -> Client {
    let client = hub.connect(name);
    hub.send(client, ClientMessage::Watch(code));
    client
}

/// A letter for each message: a room's phase, `s`napshot, `u`pdate or `c`losing.
fn summary(hub: &mut TestHub, client: Client) -> String {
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
    hub.take(client).into_iter().filter_map(letter).collect()
}

#[test]
fn a_spectator_follows_a_room_from_its_opening_through_a_rematch_to_its_close() {
    let mut hub = TestHub::new();
    let (ada, code) = hub.host("ada", "battleship", &[]);
    let mary = watch(&mut hub, "mary", code);
    let grace = hub.join("grace", code);
    [ada, grace].into_iter().for_each(|player| hub.pass(player, 1));
    hub.send(ada, ClientMessage::Resign);
    assert_eq!(summary(&mut hub, mary), "WPsuuF");

    let late = watch(&mut hub, "late", code);
    [ada, grace].into_iter().for_each(|player| hub.send(player, ClientMessage::Rematch));
    assert_eq!(summary(&mut hub, late), "FsFPs");
    hub.send(ada, ClientMessage::Resign);
    [ada, grace].into_iter().for_each(|player| hub.send(player, ClientMessage::EnterLobby));
    assert_eq!(summary(&mut hub, mary), "FPsuFFFc");
    assert_eq!(hub.inner.places.rooms().codes(), []);
    assert!(hub.refusal(mary, ClientMessage::Resign).contains("not in a room"));
}

#[test]
fn a_spectator_can_ask_nothing_of_the_room_but_a_free_seat() {
    let mut hub = TestHub::new();
    let (ada, code) = hub.host("ada", "battleship", &[]);
    let (mary, emmy) = (watch(&mut hub, "mary", code), watch(&mut hub, "emmy", code));
    hub.send(emmy, ClientMessage::JoinRoom(code));
    assert_eq!((hub.room(emmy).you, hub.room(emmy).spectators), (Some(Seat(1)), 1));

    let orders = ironwake_shared::round::Submission { round: 1, orders: None, ready: true };
    for request in [
        ClientMessage::Orders(orders),
        ClientMessage::Resign,
        ClientMessage::Rematch,
        ClientMessage::SeatComputer { seat: Seat(1), level: None },
        ClientMessage::Configure { settings: hub.room(ada).settings, public: true },
    ] {
        assert!(hub.refusal(mary, request).contains("only watching"));
    }
    assert!(hub.refusal(mary, ClientMessage::JoinRoom(code)).contains("ironwake watch"));
    hub.send(ada, ClientMessage::Watch(code));
    assert_eq!(hub.room(ada).you, Some(Seat(0)));
}

#[test]
fn spectators_are_limited_and_players_hear_their_number_once() {
    let mut hub = TestHub::with(|config| config.limits.spectators_per_room = 5);
    let (ada, _, code) = hub.duel("mothership", &[]);
    hub.take(ada);
    (0..5).for_each(|number| _ = watch(&mut hub, &format!("fan {number}"), code));
    let late = hub.connect("late");
    assert!(hub.refusal(late, ClientMessage::Watch(code)).contains("allows 5"));
    let back = watch(&mut hub, "fan 0", code);
    hub.send(back, ClientMessage::Watch(code));
    assert_eq!(summary(&mut hub, back), "PsPs");
    hub.wait(SECOND);
    assert_eq!((hub.room(ada).spectators, hub.take(ada).len()), (5, 1));

    hub.disconnect(back);
    hub.wait(SECOND);
    assert_eq!(hub.room(ada).spectators, 4);
}

#[test]
fn spectators_neither_run_nor_stop_a_clock() {
    let clocks = |watched: bool| {
        let mut hub = TestHub::new();
        let (ada, grace, code) = hub.duel("mothership", &[]);
        let fans = ["mary", "emmy"].map(|name| watched.then(|| watch(&mut hub, name, code)));
        fans[0].into_iter().for_each(|fan| hub.disconnect(fan));
        hub.wait(5 * SECOND);
        let running = hub.look(ada).status;
        [ada, grace].into_iter().for_each(|player| hub.disconnect(player));
        hub.wait(10 * MINUTE);
        let ada = hub.join("ada", code);
        (running, hub.look(ada).status)
    };
    assert_eq!(clocks(true), clocks(false));
}

#[test]
fn only_public_matches_are_offered_and_the_most_watched_comes_first() {
    let mut hub = TestHub::new();
    let (_, _, private) = hub.duel("battleship", &[]);
    watch(&mut hub, "friend", private);
    let (a, _, quick) = super::ratings::quick_match(&mut hub, "a", "b");
    let host = hub.connect("host");
    hub.send(host, create("mothership", &[], true));
    let public = hub.room(host).code;
    hub.join("guest", public);
    let mary = hub.connect("mary");
    hub.send(mary, ClientMessage::EnterLobby);
    let live = |hub: &mut TestHub| {
        hub.wait(2 * SECOND);
        let live = hub.lobby(mary).live;
        live.iter().map(|it| (it.room.code, it.rated, it.spectators)).collect::<Vec<_>>()
    };
    assert_eq!(live(&mut hub), [(public, false, 0), (quick, true, 0)]);
    watch(&mut hub, "fan", quick);
    assert_eq!(live(&mut hub), [(quick, true, 1), (public, false, 0)]);
    hub.send(a, ClientMessage::Resign);
    assert_eq!(live(&mut hub), [(public, false, 0)]);
    assert!(!format!("{:?}", hub.take(mary)).contains(&format!("{private:?}")));
}

#[test]
fn watching_and_joining_share_one_limit_on_wrong_codes() {
    let mut hub = TestHub::new();
    let (_, _, code) = hub.duel("battleship", &[]);
    let mary = hub.log_in(hello("mary"), Origin::network("192.0.2.1".parse().unwrap()));
    let guess = ClientMessage::Watch("000000".parse().unwrap());
    (0..10).for_each(|_| assert!(hub.refusal(mary, guess.clone()).contains("no room")));
    for lucky in [ClientMessage::Watch(code), ClientMessage::JoinRoom(code)] {
        assert!(hub.refusal(mary, lucky).contains("10 wrong codes a minute"));
    }
}
