//! From the title menu to a room.

use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_shared::Seat;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::{ClientMessage, GoodbyeKind, Phase, ServerMessage};

use super::all_screens::{busy_lobby, connecting, waiting};
use super::player::{INVITE, NEWCOMER, Player, code, lobby, profile, room, summary};
use crate::app::{Effect, Event, ProfileSummary, TerminalCommand};
use crate::connect::{ServerChoice, Startup};
use crate::input::Key::{Char, Ctrl, Down, End, Enter, Esc, Right};
use crate::profile::{Bookmark, SavedServer};

#[test]
fn the_menu_never_draws_by_itself() {
    assert_eq!(Player::new().idle_for(), None);
}

#[test]
fn the_chosen_game_level_and_settings_reach_the_server() {
    let mut player = Player::new();
    player.press(&[Enter, Right, Down, Right]).click("Players").press(&[Enter]);
    let [Effect::Connect(request)] = &player.effects()[..] else { panic!() };
    assert!(matches!(request.server, ServerChoice::Offline { .. }));
    let sent = player.welcome("").sent();
    let [ClientMessage::CreateRoom { game, settings, computers, .. }] = &sent[..] else {
        panic!("{sent:?}");
    };
    assert_eq!((&**game, settings.players(), *computers), ("mothership", 3, Some(Level::Hard)));
}

#[test]
fn a_failed_join_returns_to_what_was_typed() {
    let mut player = Player::new();
    let nobody = LinkError::Refused("192.168.1.20".parse().unwrap());
    player.click("Join a game").paste(INVITE).press(&[Enter]).sees("Connecting to");
    let typed = format!("│ {INVITE} ");
    player.link(LinkEvent::Closed(nobody)).sees("Nobody is listening").sees(&typed);
    player.press(&[Enter]).welcome("192.168.1.20").refuse("No such room.");
    player.sees("No such room.").sees(&typed);
}

#[test]
fn a_command_that_fails_ends_the_program_with_the_cause() {
    let mut player = Player::new();
    connecting(&mut player).event(Event::ConnectFailed("The port is in use.".into()));
    assert_eq!(player.commands(), [TerminalCommand::Fail("The port is in use.".into())]);
}

#[test]
fn a_password_is_hidden_and_sent_and_declining_gives_up() {
    let mut player = Player::new();
    connecting(&mut player).refuse_login(GoodbyeKind::Password, "It has a password.").effects();
    player.press(&[Char('@'), Char('?')]).sees("│ •• ").press(&[Enter]);
    let [Effect::Reconnect(Answer::Password(sent))] = &player.effects()[..] else { panic!() };
    assert_eq!(sent, "@?");
    player.refuse_login(GoodbyeKind::Password, "That is the wrong one.").press(&[Esc]);
    assert_eq!(player.commands(), [TerminalCommand::Fail("That is the wrong one.".into())]);
}

#[test]
fn a_taken_name_can_be_replaced_by_one_in_any_script() {
    let mut player = Player::new();
    connecting(&mut player).refuse_login(GoodbyeKind::Name, "That name is taken.").effects();
    player.press(&[Ctrl('u'), Enter]).sees("at least one visible").paste("東郷").press(&[Enter]);
    let [Effect::Reconnect(Answer::Name(sent))] = &player.effects()[..] else { panic!() };
    assert_eq!(&**sent, "東郷");
}

#[test]
fn only_an_online_match_is_taken_up_unasked() {
    assert_eq!(start_with_bookmark(SavedServer::Offline).effects().len(), 0);
    assert_eq!(continuing().effects().len(), 1);
}

fn start_with_bookmark(server: SavedServer) -> Player {
    let bookmarks = vec![Bookmark {
        game: "battleship".into(),
        code: code(),
        server,
        kind: Default::default(),
    }];
    let mut player = Player::new();
    player.event(Event::Profile(ProfileSummary { bookmarks, ..profile() }));
    player.event(Event::Start(Startup::Menu));
    player
}

fn continuing() -> Player {
    start_with_bookmark(SavedServer::Remote("sea.example".parse().unwrap()))
}

#[test]
fn a_result_is_told_even_if_its_room_has_closed() {
    let mut player = continuing();
    player.welcome_with("sea.example", &["You lost to grace."]).refuse("No such room.");
    player.sees("That match is over").sees("You lost to grace.");
}

#[test]
fn a_match_on_a_server_that_stays_away_can_be_forgotten() {
    let mut player = continuing();
    let effects = player.lose_link().press(&[Esc]).click("Forget that match").effects();
    assert!(matches!(effects.last(), Some(Effect::ForgetBookmark(it)) if *it == code()));
}

#[test]
fn a_long_message_from_the_host_is_shown_whole() {
    let mut player = continuing();
    player.welcome_with("sea.example", &["Ahoy.", "Be kind.", "No bots.", "We close at ten."]);
    player.receive(ServerMessage::Room(room("battleship", &["ada", ""])));
    player.sees("Ahoy.").sees("We close at ten.");
}

#[test]
fn the_selection_follows_its_room_as_the_list_changes() {
    let mut player = Player::new();
    let open = |code| summary(code, "battleship", &["mary", ""], Phase::Waiting);
    busy_lobby(&mut player).press(&[End]).effects();
    player.receive(lobby(vec![open("BBBBBB"), open("K7Q2MX"), open("CCCCCC")])).press(&[Enter]);
    assert_eq!(player.sent(), [ClientMessage::JoinRoom(code())]);
}

#[test]
fn a_wrong_code_stays_in_its_field() {
    let mut player = Player::new();
    busy_lobby(&mut player).click("Join by code").paste("zzz-zzz").press(&[Enter]);
    player.refuse("No such room.").sees("zzz-zzz").sees("No such room.");
}

#[test]
fn the_queue_is_joined_and_left() {
    let mut player = Player::at(busy_lobby);
    let queued = ServerMessage::Queued { game: "battleship".into(), rating: NEWCOMER };
    player.click("1 waiting").receive(queued).sees("looking for an opponent").press(&[Esc]);
    let queue = ClientMessage::Queue { game: "battleship".into() };
    assert_eq!(player.sent(), [queue, ClientMessage::EnterLobby]);
}

#[test]
fn the_host_changes_the_room() {
    let mut player = Player::at(waiting);
    let sent =
        player.resize(80, 30).click("private").click("Empty seat").click("Computer, hard").sent();
    let [ClientMessage::Configure { public: true, .. }, seating] = &sent[..] else {
        panic!("{sent:?}")
    };
    assert_eq!(*seating, ClientMessage::SeatComputer { seat: Seat(1), level: Some(Level::Hard) });
}

#[test]
fn quitting_while_hosting_warns_first() {
    let mut player = Player::new();
    player.click("Host a friend").press(&[Enter]).welcome("10.0.0.7");
    player.receive(ServerMessage::Room(room("battleship", &["ada", ""])));
    assert_eq!(player.press(&[Ctrl('c')]).sees("You are the host").commands(), []);
    assert_eq!(player.press(&[Ctrl('c')]).commands(), [TerminalCommand::Quit]);
}

#[test]
fn in_a_narrow_window_a_table_in_the_help_keeps_its_columns() {
    let mut player = Player::new();
    player.resize(40, 24).press(&[Char('?')]);
    player.sees("  Esc       go back; in a match,").sees("            open the menu");
}
