//! Spectators: how they come and go, and that they change nothing.

use ironwake_shared::Viewer;

use super::*;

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
    let (mut hub, ada, code) = hosted("battleship", &[]);
    let mary = hub.watch("mary", code);
    let grace = hub.join("grace", code);
    [ada, grace].into_iter().for_each(|player| hub.pass(player, 1));
    hub.send(ada, ClientMessage::Resign);
    assert_eq!(summary(&mut hub, mary), "WPsuuF");

    let late = hub.watch("late", code);
    [ada, grace].into_iter().for_each(|player| hub.send(player, ClientMessage::Rematch));
    assert_eq!(summary(&mut hub, late), "FsFPs");
    hub.send(ada, ClientMessage::Resign);
    [ada, grace].into_iter().for_each(|player| hub.send(player, ClientMessage::EnterLobby));
    assert_eq!(summary(&mut hub, mary), "FPsuFFFc");
    assert_eq!(hub.rooms().codes(), []);
    assert!(hub.refusal(mary, ClientMessage::Resign).contains("not in a room"));
}

#[test]
fn a_spectator_can_ask_nothing_of_the_room_but_a_free_seat() {
    let (mut hub, ada, code) = hosted("battleship", &[]);
    let (mary, emmy) = (hub.watch("mary", code), hub.watch("emmy", code));
    hub.send(emmy, ClientMessage::JoinRoom(code));
    assert_eq!((hub.room(emmy).you, hub.room(emmy).spectators), (Some(Seat(1)), 1));

    for request in [
        ready(1, None),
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
    (0..5).for_each(|number| _ = hub.watch(&format!("fan {number}"), code));
    let late = hub.connect("late");
    assert!(hub.refusal(late, ClientMessage::Watch(code)).contains("allows 5"));
    let back = hub.watch("fan 0", code);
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
        let (mut hub, ada, grace, code) = duel("mothership", &[]);
        let fans = ["mary", "emmy"].map(|name| watched.then(|| hub.watch(name, code)));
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
    let (mut hub, _, _, private) = duel("battleship", &[]);
    hub.watch("friend", private);
    let (a, _, quick) = super::ratings::quick_match(&mut hub, "a", "b");
    let host = hub.arrive("host", create("mothership", &[], true));
    let public = hub.room(host).code;
    hub.join("guest", public);
    let mary = hub.enter_lobby("mary");
    let live = |hub: &mut TestHub| {
        hub.wait(2 * SECOND);
        let live = hub.lobby(mary).live;
        live.iter().map(|it| (it.room.code, it.rated, it.spectators)).collect::<Vec<_>>()
    };
    assert_eq!(live(&mut hub), [(public, false, 0), (quick, true, 0)]);
    hub.watch("fan", quick);
    assert_eq!(live(&mut hub), [(quick, true, 1), (public, false, 0)]);
    hub.send(a, ClientMessage::Resign);
    assert_eq!(live(&mut hub), [(public, false, 0)]);
    assert!(!format!("{:?}", hub.take(mary)).contains(&format!("{private:?}")));
}

#[test]
fn watching_and_joining_share_one_limit_on_wrong_codes() {
    let (mut hub, _, _, code) = duel("battleship", &[]);
    let mary = hub.log_in_from(hello("mary"), "192.0.2.1");
    let guess = ClientMessage::Watch("000000".parse().unwrap());
    (0..10).for_each(|_| assert!(hub.refusal(mary, guess.clone()).contains("no room")));
    for lucky in [ClientMessage::Watch(code), ClientMessage::JoinRoom(code)] {
        assert!(hub.refusal(mary, lucky).contains("10 wrong codes a minute"));
    }
}
