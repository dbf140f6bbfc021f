//! A server's long-running arena.

use ironwake_connection::link::LinkEvent;
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{
    Arena, ClientMessage, LiveMatch, Period, Phase, Room, RoomSummary, Scorer, ServerMessage,
    Standings,
};
use ironwake_shared::round::{Moment, Runner};
use ironwake_shared::{Seat, Viewer, games};

use super::all_screens::connecting;
use super::player::{Player, code, lobby, new_match, room, server_info, summary};
use crate::app::Effect;
use crate::input::Key;

fn settings() -> Settings {
    let info = &games::find("magellan").unwrap().info;
    Settings::chosen(info, [("players", "16"), ("ticks", "10")]).unwrap().opened()
}

fn in_lobby() -> Player {
    let mut player = Player::with_art();
    let mut server_info = server_info("sea.example", &[]);
    server_info.welcome.arena = Some(Arena { code: code(), game: "magellan".into() });
    let ServerMessage::Lobby(mut lobby) = lobby(Vec::new()) else { unreachable!() };
    let room = RoomSummary {
        settings: settings(),
        ..summary("K7Q2MX", "magellan", &["", ""], Phase::Waiting)
    };
    lobby.arena = Some(LiveMatch { room, rated: false, spectators: 0 });
    connecting(&mut player).link(LinkEvent::Up(server_info));
    player.receive(ServerMessage::Lobby(lobby)).effects();
    player
}

fn arena(names: &[&str], you: Option<Seat>, matches: u32) -> Room {
    let seats = room("magellan", names).seats;
    let (settings, phase) = (settings(), Phase::Playing);
    Room { seats, you, matches, settings, phase, host: None, ..room("magellan", &["", ""]) }
}

/// Puts the player in a new game, and returns its runner.
fn begin(player: &mut Player, room: Room) -> Runner {
    let ((_, mut runner), now) = (new_match("magellan", settings(), &[]), Moment::default());
    for seat in Seat::all(room.seats.len()) {
        runner.handle_join(now, seat, "".into());
        runner.handle_arrival(now, seat);
    }
    while runner.poll_effect().is_some() {}
    player.enter(&room, runner.snapshot(room.you.map_or(Viewer::Spectator, Viewer::Seat)));
    runner
}

#[test]
fn a_player_sees_who_joins_and_how_the_last_game_ended() {
    let mut player = in_lobby();
    assert_eq!(player.click("Join Magellan").sent(), [ClientMessage::JoinRoom(code())]);
    let mut runner = begin(&mut player, arena(&["ada"], Some(Seat(0)), 1));
    let now = runner.deadline().unwrap();
    player.receive(ServerMessage::Room(arena(&["ada", "grace"], Some(Seat(0)), 1)));
    runner.handle_join(now, Seat(1), "grace".into());
    player.relay(&mut runner).sees("grace joined.").press(&[Key::Esc]);

    runner.handle_resignation(now, Seat(1));
    while let Some(deadline) = runner.deadline() {
        runner.handle_timeout(deadline);
    }
    begin(player.relay(&mut runner), arena(&["ada"], Some(Seat(0)), 2));
    player.sees("You won with 0. A new game has begun.").sees("Back to the game");
    assert!(!player.sent().iter().any(|it| matches!(it, ClientMessage::Archive(_))));

    let effects = player.click("Lobby").effects();
    assert!(matches!(
        effects[..],
        [Effect::ForgetBookmark(_), Effect::Send(ClientMessage::EnterLobby)]
    ));
}

#[test]
fn a_spectator_waits_in_an_empty_arena_and_can_join_a_game() {
    let mut player = in_lobby();
    let empty = Room { seats: Vec::new(), phase: Phase::Waiting, ..arena(&["a"], None, 0) };
    player.click("Watch Magellan").receive(ServerMessage::Room(empty)).sees("The arena is empty");
    begin(&mut player, arena(&["grace"], None, 1));
    player.sees("join in").effects();
    assert_eq!(player.press(&[Key::Enter]).sent(), [ClientMessage::JoinRoom(code())]);
    begin(&mut player, arena(&["grace", "ada"], Some(Seat(1)), 1));
    player.sees("Close-up").sees("You are @");
}

#[test]
fn the_leaderboard_opens_at_todays_points() {
    let mut player = in_lobby();
    let ask = |period| ClientMessage::Standings { game: "magellan".into(), period, page: 0 };
    assert_eq!(player.click("Leaderboard").sent(), [ask(Period::Today)]);
    let (name, game, period) = ("grace".into(), "magellan".into(), Period::Today);
    let rows = vec![Scorer { place: 1, name, bot: true, points: 12345, games: 4, wins: 1 }];
    let board = Standings { game, period, page: 0, players: 1, rows, you: None };
    player.receive(ServerMessage::Standings(board)).sees("grace [bot]").sees("12345").sees("25%");
    assert_eq!(player.press(&[Key::Right]).sent(), [ask(Period::AllTime)]);
}
