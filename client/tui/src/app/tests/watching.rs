//! Watching, ratings and the leaderboard.

use ironwake_shared::game::{Ending, Outcome, Verdict};
use ironwake_shared::protocol::archive::Query;
use ironwake_shared::protocol::{
    ClientMessage, Leaderboard, LiveMatch, Phase, Ranked, Rating, RatingChange, Room, ServerMessage,
};
use ironwake_shared::round::Snapshot;

use super::player::{NEWCOMER, Player, SECOND, code, lobby, room, summary};
use crate::input::Key;

const SERVER: &str = "sea.example";

fn in_lobby(player: &mut Player) -> &mut Player {
    let ServerMessage::Lobby(mut lobby) = lobby(Vec::new()) else { unreachable!() };
    let room = summary("K7Q2MX", "battleship", &["mary", "grace"], Phase::Playing);
    lobby.live.push(LiveMatch { room, rated: true, spectators: 2 });
    player.join(SERVER).receive(ServerMessage::Lobby(lobby))
}

fn rated(names: &[&str]) -> Room {
    let after = [1662, 1338].map(|points| Some(Rating { points, ..NEWCOMER }));
    let rating_changes = after.map(|after| RatingChange { before: NEWCOMER, after }).into();
    Room { rating_changes, spectators: 3, ..room("battleship", names) }
}

fn finish(snapshot: &mut Snapshot) {
    let verdicts = vec![Verdict::Win, Verdict::Loss];
    snapshot.outcome = Some(Outcome { verdicts, scores: None, ending: Ending::Played });
}

pub(super) fn watched_result(player: &mut Player) -> &mut Player {
    let room = Room { you: None, ..rated(&["mary", "grace"]) };
    in_lobby(player).click("mary v grace").begin(&room, finish)
}

pub(super) fn leaderboard(player: &mut Player) -> &mut Player {
    let ranked = |place: u8, name: &str| Ranked {
        place: place.into(),
        name: name.into(),
        bot: place == 2,
        rating: Rating {
            points: 1900 - 17 * i16::from(place),
            provisional: place.is_multiple_of(3),
        },
        matches: 40,
        wins: (35 - place).into(),
    };
    let names = ["grace", "a name twenty across", "hopper", "mary", "emmy"];
    let rows = (1..=10).zip(names.iter().cycle()).map(|(place, name)| ranked(place, name));
    let (game, you) = ("battleship".into(), Some(ranked(21, "ada")));
    let board = Leaderboard { game, page: 0, players: 34, rows: rows.collect(), you };
    in_lobby(player).click("Leaderboard").receive(ServerMessage::Leaderboard(board))
}

#[test]
fn a_spectator_returns_as_one_after_a_break_until_the_room_closes() {
    let mut player = Player::new();
    watched_result(&mut player).sees("watching with 2").sees("mary wins.").sees("1338? (-162)");
    let replay = || ClientMessage::Archive(Query::Replay { of: None, from: 0 });
    assert!(player.sent().ends_with(&[ClientMessage::Watch(code()), replay()]));
    player.press(&[Key::Char('r')]).lose_link().welcome(SERVER);
    assert_eq!(player.sent(), [ClientMessage::Watch(code())]);

    player.begin(&Room { you: None, ..rated(&["mary", "grace"]) }, finish);
    player.receive(ServerMessage::RoomClosed(code())).sees("mary wins.");
    assert_eq!(player.lose_link().welcome(SERVER).sent(), [replay(), ClientMessage::EnterLobby]);
}

#[test]
fn a_spectator_of_a_waiting_room_may_take_a_seat_and_is_told_if_it_closes() {
    let mut player = Player::new();
    let waiting = Room { you: None, spectators: 1, ..room("battleship", &["mary", ""]) };
    in_lobby(&mut player).click("mary v grace").receive(ServerMessage::Room(waiting));
    player.sees("1 watching").click("Empty seat");
    assert_eq!(player.sent().pop(), Some(ClientMessage::JoinRoom(code())));
    player.receive(ServerMessage::RoomClosed(code())).sees("Every player has left");
}

#[test]
fn a_player_sees_what_the_queue_wants_and_then_what_the_match_was_worth() {
    let mut player = Player::new();
    let queued = ServerMessage::Queued { game: "battleship".into(), rating: NEWCOMER };
    in_lobby(&mut player).click("1 waiting").receive(queued).sees("1400 to 1600");
    assert_eq!(player.idle_for(), Some(SECOND));
    player.wait(2 * SECOND).sees("1200 to 1800");
    player.wait(3 * SECOND).sees("any rating");
    assert_eq!(player.idle_for(), None);
    player.begin(&rated(&["ada", "grace"]), finish).sees("3 watching").sees("1500? → 1662? (+162)");
}

#[test]
fn the_leaderboard_turns_pages_and_games() {
    let mut player = Player::new();
    leaderboard(&mut player).sees("page 1 of 4").sees("ada").sent();
    player.press(&[Key::Up, Key::Down, Key::Char('m'), Key::End]).click("Mothership");
    let ask = |(game, page): (&str, u32)| ClientMessage::Leaderboard { game: game.into(), page };
    let pages = [("battleship", 1), ("battleship", 2), ("battleship", 3), ("mothership", 0)];
    assert_eq!(player.sent(), pages.map(ask));
}

#[test]
fn a_spectator_is_told_why_the_sea_is_empty() {
    let room = Room { you: None, ..room("battleship", &["mary", "grace"]) };
    let mut player = Player::at(in_lobby);
    player.click("mary v grace").begin(&room, |_| {}).sees("only what every player knows");
}
