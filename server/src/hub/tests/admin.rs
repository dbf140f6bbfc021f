//! The operator's commands.

use ironwake_shared::Text;
use ironwake_shared::protocol::PeerAddress;

use super::*;
use crate::config::Ban;
use crate::control::{Command, Reply};

#[test]
fn a_kicked_player_keeps_their_seat_and_may_return() {
    let (mut hub, _, grace, code) = duel("battleship", &[]);
    hub.command(Command::Kick("GRACE".into())).unwrap();
    assert_eq!(hub.goodbye(grace).kind, GoodbyeKind::Barred);
    assert!(hub.command(Command::Kick("grace".into())).unwrap_err().contains("not connected"));
    assert!(hub.command(Command::Kick("eve".into())).unwrap_err().contains("nobody called"));
    let grace = hub.join("grace", code);
    assert_eq!(hub.room(grace).phase, Phase::Playing);
}

#[test]
fn a_ban_outlasts_a_crash_until_it_is_lifted() {
    let mut hub = TestHub::new();
    let eve = hub.log_in_from(hello("eve"), "2001:db8::1");
    let bans = [Ban::Address("2001:db8::1".parse().unwrap()), Ban::of_name("Mallory")];
    bans.iter().for_each(|ban| drop(hub.command(Command::Ban(ban.clone())).unwrap()));
    assert_eq!(hub.goodbye(eve).kind, GoodbyeKind::Barred);
    for (ban, name, ip) in [(&bans[0], "eve", "2001:db8::2"), (&bans[1], "mallory", "192.0.2.1")] {
        hub.crash(SECOND);
        assert_eq!(hub.refused(hello(name), ip), Some(GoodbyeKind::Barred));
        hub.command(Command::Unban(ban.clone())).unwrap();
        hub.crash(SECOND);
        assert_eq!(hub.refused(hello(name), ip), None);
        assert!(hub.command(Command::Unban(ban.clone())).unwrap_err().contains("not banned"));
    }
}

#[test]
fn a_tunnels_player_is_listed_as_such_and_banned_only_by_name() {
    let mut hub = TestHub::new();
    let eve = hub.log_in(hello("eve"), Origin::Network(PeerAddress::Tunnel));
    hub.command(Command::Ban(Ban::Address("127.0.0.1".parse().unwrap()))).unwrap();
    let Ok(Reply::Players(players)) = hub.command(Command::Players) else { panic!() };
    assert!(players[0].by_tunnel && players[0].address.is_none());
    hub.command(Command::Ban(Ban::of_name("eve"))).unwrap();
    assert_eq!(hub.goodbye(eve).kind, GoodbyeKind::Barred);
}

#[test]
fn an_announcement_reaches_the_lobby_and_matches() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    let mary = hub.enter_lobby("mary");
    hub.command(Command::Announce("Restart at noon".into())).unwrap();
    let announcement = ServerMessage::Announcement("Restart at noon".into());
    assert_eq!([ada, grace, mary].map(|it| hub.inbox(it).last()), [Some(&announcement); 3]);
}

#[test]
fn a_forgotten_player_resigns_and_leaves_no_name_behind() {
    let mut hub = TestHub::with_arena("magellan");
    // A result that waits for mary, a seat in the arena, a line of chat and a match in progress.
    let (mary, code) = hub.host("mary", "battleship", &[]);
    let zelda = hub.join("zelda", code);
    hub.disconnect(mary);
    hub.send(zelda, ClientMessage::Resign);
    hub.send(zelda, ClientMessage::EnterLobby);
    hub.send(zelda, ClientMessage::Say("hello".into()));
    hub.wait(10 * MINUTE);
    let arena = hub.welcome(zelda).arena.unwrap().code;
    let emmy = hub.join("emmy", arena);
    hub.send(zelda, ClientMessage::JoinRoom(arena));
    let (ada, code) = hub.host("ada", "battleship", &[]);
    hub.send(zelda, ClientMessage::JoinRoom(code));

    hub.command(Command::Forget("zelda".into())).unwrap();
    assert_eq!(hub.goodbye(zelda).kind, GoodbyeKind::Barred);
    assert_eq!(hub.room(ada).phase, Phase::Finished);
    let lobby = hub.enter_lobby("lise");
    let shown = format!("{:?}", (hub.room(ada), hub.room(emmy), hub.inbox(lobby)));
    assert!(!shown.contains("zelda"), "{shown}");

    hub.crash(SECOND);
    let mary = hub.connect("mary");
    let notice = "While you were away, Battleship against (forgotten) ended in a win for you.";
    assert_eq!(hub.welcome(mary).notices, [Text::new(notice)]);
    assert!(hub.command(Command::Forget("zelda".into())).is_err());
    let Ok(Reply::Counts(counts)) = hub.command(Command::Counts) else { panic!() };
    assert_eq!(counts.identities, 4);
}
