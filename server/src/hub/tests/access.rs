//! Who gets in: passwords, invites, names and the games that a client can play.

use ironwake_shared::protocol::PeerAddress;

use super::*;
use crate::config::Password;

fn closed() -> TestHub {
    TestHub::with(|config| config.live.password = Password::new("new"))
}

#[test]
fn a_password_is_asked_for_and_guesses_are_limited_on_loopback_too() {
    let mut hub = closed();
    for (ip, guess) in [("127.0.0.1", "a"), ("::1", "a"), ("192.0.2.1", "")] {
        assert_eq!(hub.refused(hello("eve"), ip), Some(GoodbyeKind::Password));
        for _ in 0..10 {
            assert_eq!(hub.refused(with_password("eve", guess), ip), Some(GoodbyeKind::Password));
        }
        assert_eq!(hub.refused(with_password("eve", "new"), ip), Some(GoodbyeKind::Retry));
    }
    assert_eq!(hub.refused(with_password("eve", "new"), "192.0.2.2"), None);
    // A new identity for each guess buys no more of them.
    let guess = ClientMessage::JoinRoom("000000".parse().unwrap());
    let answered = (0..20).filter(|number| {
        let hello = with_password(&format!("eve {number}"), "new");
        let client = hub.log_in_from(hello, "127.0.0.2");
        hub.refusal(client, guess.clone()).contains("no room")
    });
    assert_eq!(answered.count(), 10);
}

#[test]
fn a_tunnels_players_share_one_allowance_of_guesses_apart_from_loopbacks() {
    let mut hub = closed();
    let native = Origin::Network(PeerAddress::Tunnel);
    let visitor = Origin::InProcess.visitor(PeerAddress::Tunnel);
    (0..10).for_each(|_| _ = hub.log_in(with_password("eve", "a"), native));
    let eve = hub.log_in(with_password("eve", "new"), visitor);
    assert_eq!(hub.goodbye(eve).kind, GoodbyeKind::Retry);
    assert_eq!(hub.refused(with_password("eve", "new"), "127.0.0.1"), None);
}

#[test]
fn a_program_with_an_old_password_locks_out_no_known_player_at_its_address() {
    let mut hub = closed();
    for known in ["ada", "robo"] {
        assert_eq!(hub.refused(with_password(known, "new"), "192.0.2.1"), None);
    }
    let (_, code) = hub.host("mary", "battleship", &[]);
    for program in ["robo", "stranger"] {
        (0..500).for_each(|_| _ = hub.refused(with_password(program, "old"), "192.0.2.1"));
        let own = hub.refused(with_password(program, "new"), "192.0.2.1");
        assert_eq!(own, Some(GoodbyeKind::Retry));
    }
    let ada = hub.log_in_from(with_password("ada", "new"), "192.0.2.1");
    hub.send(ada, ClientMessage::JoinRoom(code));
    assert_eq!(hub.room(ada).code, code);
}

#[test]
fn many_known_players_at_one_address_share_a_limit() {
    let mut hub = closed();
    let names = Vec::from_iter((0..30).map(|number| format!("eve {number}")));
    names.iter().for_each(|name| _ = hub.refused(with_password(name, "new"), "::1"));
    let guesses = names.iter().cycle().take(1000);
    let answered = guesses
        .filter(|name| hub.refused(with_password(name, "a"), "::1") == Some(GoodbyeKind::Password));
    assert_eq!(answered.count(), 100);
}

#[test]
fn a_private_server_takes_only_an_invite_or_a_seat() {
    let mut hub = TestHub::with(|config| config.invite_only = true);
    let (_, code) = hub.host("ada", "battleship", &[]);
    let invited = |name, code| Hello { invite: Some(code), ..hello(name) };
    assert_eq!(hub.refused(hello("grace"), "127.0.0.1"), Some(GoodbyeKind::Invite));
    assert_eq!(hub.refused(invited("grace", code), "127.0.0.1"), None);
    assert_eq!(hub.refused(hello("grace"), "127.0.0.1"), Some(GoodbyeKind::Invite));
    hub.join("grace", code);
    assert_eq!(hub.refused(hello("grace"), "127.0.0.1"), None);

    for _ in 0..10 {
        let wrong = invited("eve", "000000".parse().unwrap());
        assert_eq!(hub.refused(wrong, "192.0.2.1"), Some(GoodbyeKind::Invite));
    }
    assert_eq!(hub.refused(invited("eve", code), "192.0.2.1"), Some(GoodbyeKind::Retry));
    assert_eq!(hub.inner.stats().identities, 2);
}

#[test]
fn a_name_that_passes_for_another_or_for_a_mark_is_refused() {
    let mut hub = TestHub::new();
    ["ada", "Bob", "Ian", "tom"].into_iter().for_each(|name| _ = hub.connect(name));
    let lookalikes = ["\u{430}da", "\u{391}D\u{391}", "\u{412}ob", "B0b", "lan", "torn"];
    let bots = ["ada [bot]", "x[BOT]", "x \u{ff3b}b\u{43e}t\u{ff3d}"];
    for name in [&lookalikes[..], &bots, &["Computer", "computer 2", "(forgotten)"]].concat() {
        assert_eq!(hub.refused(named("eve", name), "::1"), Some(GoodbyeKind::Name), "{name}");
    }
    let other_scripts = ["\u{410}\u{43d}\u{43d}\u{430}", "Νίκος", "海賊王", "نور"];
    for name in [other_scripts, ["adá", "ada2", "robot", "computerman"]].concat() {
        assert_eq!(hub.refused(named("eve", name), "::1"), None, "{name}");
    }
    for (default, given) in [("\u{430}da", "\u{430}da2"), ("x [bot]", "captain")] {
        let client = hub.log_in(Hello { name_chosen: false, ..hello(default) }, Origin::InProcess);
        assert_eq!(&*hub.welcome(client).name, given);
    }
}

#[test]
fn stored_names_stay_whatever_they_look_like() {
    let mut hub = TestHub::new();
    let stored = [("one", "ada"), ("two", "\u{430}da"), ("three", "ada [bot]")];
    for (secret, name) in stored {
        hub.connect(secret);
        let rename = "UPDATE players SET name = ? WHERE name = ?";
        hub.database().execute(rename, [name, secret]).unwrap();
    }
    hub.crash(SECOND);
    for (secret, name) in stored {
        let client = hub.log_in(named(secret, name), Origin::InProcess);
        assert_eq!(&*hub.welcome(client).name, name);
    }
}

#[test]
fn a_client_is_kept_out_of_what_it_cannot_play() {
    let mut hub = TestHub::with_arena("magellan");
    let (_, code) = hub.host("ada", "mothership", &[]);
    let plain = Hello { games: vec!["battleship".into()], ..hello("grace") };
    let grace = hub.log_in(plain, Origin::InProcess);
    hub.send(grace, ClientMessage::EnterLobby);
    for request in [
        ClientMessage::JoinRoom(code),
        ClientMessage::Watch(code),
        ClientMessage::JoinRoom(hub.welcome(grace).arena.unwrap().code),
        ClientMessage::Queue { game: "magellan".into() },
        create("mothership", &[], false),
    ] {
        assert!(hub.refusal(grace, request).contains("leave out --plain"));
    }
    let mary = hub.enter_lobby("mary");
    assert!(
        hub.refusal(mary, challenge_to("grace", "mothership", &[]))
            .contains("cannot play Mothership")
    );
}
