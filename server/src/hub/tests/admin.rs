//! The operator's commands.

use ironwake_shared::Text;

use super::*;
use crate::config::Ban;
use crate::control::{Command, Reply};
use crate::origin::Origin;

#[test]
fn a_kicked_player_keeps_their_seat_and_may_return() {
    let mut harbour = Harbour::new();
    let (_, grace, code) = harbour.duel("battleship", &[]);
    harbour.command(Command::Kick("GRACE".into())).unwrap();
    assert_eq!(harbour.goodbye(grace).kind, GoodbyeKind::Barred);
    assert!(harbour.command(Command::Kick("grace".into())).unwrap_err().contains("not connected"));
    assert!(harbour.command(Command::Kick("eve".into())).unwrap_err().contains("nobody called"));
    let grace = harbour.join("grace", code);
    assert_eq!(harbour.room(grace).phase, Phase::Playing);
}

#[test]
fn a_ban_outlasts_a_crash_until_it_is_lifted() {
    let mut harbour = Harbour::new();
    let eve = harbour.greet(hello("eve"), Origin::network("2001:db8::1".parse().unwrap()));
    let bans = [Ban::Address("2001:db8::1".parse().unwrap()), Ban::of_name("Mallory")];
    bans.iter().for_each(|ban| drop(harbour.command(Command::Ban(ban.clone())).unwrap()));
    assert_eq!(harbour.goodbye(eve).kind, GoodbyeKind::Barred);
    for (ban, name, ip) in [(&bans[0], "eve", "2001:db8::2"), (&bans[1], "mallory", "192.0.2.1")] {
        harbour.crash(SECOND);
        assert_eq!(harbour.refused(hello(name), ip), Some(GoodbyeKind::Barred));
        harbour.command(Command::Unban(ban.clone())).unwrap();
        harbour.crash(SECOND);
        assert_eq!(harbour.refused(hello(name), ip), None);
        assert!(harbour.command(Command::Unban(ban.clone())).unwrap_err().contains("not banned"));
    }
}

#[test]
fn an_announcement_reaches_the_lobby_and_matches() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = harbour.duel("battleship", &[]);
    let mary = harbour.visit("mary");
    harbour.command(Command::Announce("Restart at noon".into())).unwrap();
    for client in [ada, grace, mary] {
        assert_eq!(
            harbour.take(client).pop(),
            Some(ServerMessage::Announcement("Restart at noon".into()))
        );
    }
}

#[test]
fn a_forgotten_player_resigns_and_leaves_no_name_behind() {
    let mut harbour = Harbour::with(|config| config.arena = Some("magellan".parse().unwrap()));
    // A result that waits for mary, a seat in the arena, a line of chat and a match in progress.
    let (mary, code) = harbour.host("mary", "battleship", &[]);
    let zelda = harbour.join("zelda", code);
    harbour.drop_link(mary);
    harbour.send(zelda, ClientMessage::Resign);
    harbour.send(zelda, ClientMessage::EnterLobby);
    harbour.send(zelda, ClientMessage::Say("hello".into()));
    harbour.wait(10 * MINUTE);
    let arena = harbour.welcome(zelda).arena.unwrap().code;
    let emmy = harbour.join("emmy", arena);
    harbour.send(zelda, ClientMessage::JoinRoom(arena));
    let (ada, code) = harbour.host("ada", "battleship", &[]);
    harbour.send(zelda, ClientMessage::JoinRoom(code));

    harbour.command(Command::Forget("zelda".into())).unwrap();
    assert_eq!(harbour.goodbye(zelda).kind, GoodbyeKind::Barred);
    assert_eq!(harbour.room(ada).phase, Phase::Finished);
    let lobby = harbour.visit("lise");
    let shown = format!("{:?}", (harbour.room(ada), harbour.room(emmy), harbour.inbox(lobby)));
    assert!(!shown.contains("zelda"), "{shown}");

    harbour.crash(SECOND);
    let mary = harbour.connect("mary");
    let notice = "While you were away, Battleship against (forgotten) ended in a win for you.";
    assert_eq!(harbour.welcome(mary).notices, [Text::new(notice)]);
    assert!(harbour.command(Command::Forget("zelda".into())).is_err());
    let Ok(Reply::Counts(counts)) = harbour.command(Command::Counts) else { panic!() };
    assert_eq!(counts.identities, 4);
}
