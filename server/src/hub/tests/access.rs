//! Who gets in: passwords, invites, names and the games that a client can play.

use ironwake_shared::protocol::Hello;

use super::*;
use crate::config::Password;
use crate::origin::Origin;

fn with_password(name: &str, password: &str) -> Hello {
    Hello { password: Some(password.into()), ..hello(name) }
}

fn closed() -> Harbour {
    Harbour::with(|config| config.house_rules.password = Password::new("new"))
}

fn named(secret: &str, name: &str) -> Hello {
    Hello { name: name.into(), ..hello(secret) }
}

#[test]
fn guesses_are_limited_on_loopback_too() {
    let mut harbour = closed();
    for ip in ["127.0.0.1", "::1"] {
        for _ in 0..10 {
            assert_eq!(harbour.refused(with_password("eve", "a"), ip), Some(GoodbyeKind::Password));
        }
        assert_eq!(harbour.refused(with_password("eve", "new"), ip), Some(GoodbyeKind::Retry));
    }
    // A new identity for each guess buys no more of them.
    let guess = ClientMessage::JoinRoom("000000".parse().unwrap());
    let answered = (0..20).filter(|number| {
        let hello = with_password(&format!("eve {number}"), "new");
        let client = harbour.greet(hello, Origin::network([127, 0, 0, 2].into()));
        harbour.refusal(client, guess.clone()).contains("no room")
    });
    assert_eq!(answered.count(), 10);
}

#[test]
fn a_program_with_an_old_password_locks_out_no_known_player_at_its_address() {
    let mut harbour = closed();
    for known in ["ada", "robo"] {
        assert_eq!(harbour.refused(with_password(known, "new"), "192.0.2.1"), None);
    }
    let (_, code) = harbour.host("mary", "battleship", &[]);
    for program in ["robo", "stranger"] {
        (0..500).for_each(|_| _ = harbour.refused(with_password(program, "old"), "192.0.2.1"));
        let own = harbour.refused(with_password(program, "new"), "192.0.2.1");
        assert_eq!(own, Some(GoodbyeKind::Retry));
    }
    let ada = harbour.greet(with_password("ada", "new"), Origin::network([192, 0, 2, 1].into()));
    harbour.send(ada, ClientMessage::JoinRoom(code));
    assert_eq!(harbour.room(ada).code, code);
}

#[test]
fn many_known_players_at_one_address_share_a_limit() {
    let mut harbour = closed();
    let names = Vec::from_iter((0..30).map(|number| format!("eve {number}")));
    names.iter().for_each(|name| _ = harbour.refused(with_password(name, "new"), "::1"));
    let guesses = names.iter().cycle().take(1000);
    let answered = guesses.filter(|name| {
        harbour.refused(with_password(name, "a"), "::1") == Some(GoodbyeKind::Password)
    });
    assert_eq!(answered.count(), 100);
}

#[test]
fn a_private_server_takes_only_an_invite_or_a_seat() {
    let mut harbour = Harbour::with(|config| config.invite_only = true);
    let (_, code) = harbour.host("ada", "battleship", &[]);
    let invited = |name, code| Hello { invite: Some(code), ..hello(name) };
    assert_eq!(harbour.refused(hello("grace"), "127.0.0.1"), Some(GoodbyeKind::Invite));
    assert_eq!(harbour.refused(invited("grace", code), "127.0.0.1"), None);
    assert_eq!(harbour.refused(hello("grace"), "127.0.0.1"), Some(GoodbyeKind::Invite));
    harbour.join("grace", code);
    assert_eq!(harbour.refused(hello("grace"), "127.0.0.1"), None);

    for _ in 0..10 {
        let wrong = invited("eve", "000000".parse().unwrap());
        assert_eq!(harbour.refused(wrong, "192.0.2.1"), Some(GoodbyeKind::Invite));
    }
    assert_eq!(harbour.refused(invited("eve", code), "192.0.2.1"), Some(GoodbyeKind::Retry));
    assert_eq!(harbour.hub.census().identities, 2);
}

#[test]
fn a_name_that_passes_for_another_or_for_a_mark_is_refused() {
    let mut harbour = Harbour::new();
    ["ada", "Bob", "Ian", "tom"].into_iter().for_each(|name| _ = harbour.connect(name));
    for name in [
        "\u{430}da",
        "\u{391}D\u{391}",
        "\u{412}ob",
        "B0b",
        "lan",
        "torn",
        "ada [bot]",
        "x[BOT]",
        "x \u{ff3b}b\u{43e}t\u{ff3d}",
        "Computer",
        "computer 2",
        "(forgotten)",
    ] {
        assert_eq!(harbour.refused(named("eve", name), "::1"), Some(GoodbyeKind::Name), "{name}");
    }
    for name in [
        "\u{410}\u{43d}\u{43d}\u{430}",
        "Νίκος",
        "海賊王",
        "نور",
        "adá",
        "ada2",
        "robot",
        "computerman",
    ] {
        assert_eq!(harbour.refused(named("eve", name), "::1"), None, "{name}");
    }
    for (default, given) in [("\u{430}da", "\u{430}da2"), ("x [bot]", "captain")] {
        let client =
            harbour.greet(Hello { name_chosen: false, ..hello(default) }, Origin::InProcess);
        assert_eq!(&*harbour.welcome(client).name, given);
    }
}

#[test]
fn stored_names_stay_whatever_they_look_like() {
    let mut harbour = Harbour::new();
    let stored = [("one", "ada"), ("two", "\u{430}da"), ("three", "ada [bot]")];
    for (secret, name) in stored {
        harbour.connect(secret);
        let rename = "UPDATE players SET name = ? WHERE name = ?";
        harbour.database().execute(rename, [name, secret]).unwrap();
    }
    harbour.crash(SECOND);
    for (secret, name) in stored {
        let client = harbour.greet(named(secret, name), Origin::InProcess);
        assert_eq!(&*harbour.welcome(client).name, name);
    }
}

#[test]
fn a_client_is_kept_out_of_what_it_cannot_play() {
    let mut harbour = Harbour::with(|config| config.arena = Some("magellan".parse().unwrap()));
    let (_, code) = harbour.host("ada", "mothership", &[]);
    let plain = Hello { games: vec!["battleship".into()], ..hello("grace") };
    let grace = harbour.greet(plain, Origin::InProcess);
    harbour.send(grace, ClientMessage::EnterLobby);
    for request in [
        ClientMessage::JoinRoom(code),
        ClientMessage::Watch(code),
        ClientMessage::JoinRoom(harbour.welcome(grace).arena.unwrap().code),
        ClientMessage::Queue { game: "magellan".into() },
        create("mothership", &[], false),
    ] {
        assert!(harbour.refusal(grace, request).contains("leave out --plain"));
    }
    let mary = harbour.visit("mary");
    let settings = Settings::new(&games::find("mothership").unwrap().info);
    let challenge =
        ClientMessage::Challenge { to: "grace".into(), game: "mothership".into(), settings };
    assert!(harbour.refusal(mary, challenge).contains("cannot play Mothership"));
}
