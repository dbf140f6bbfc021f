//! Going away, and waiting for those who have.

use ironwake_connection::session::Target;
use ironwake_shared::game::{Game, Settings};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::{ClientMessage, RatingChange, Room, ServerMessage};
use ironwake_shared::round::{Clock, MatchMessage};

use super::all_screens::{duel, waiting};
use super::player::{INVITE, NEWCOMER, Player, SECOND, code, room};
use crate::app::{Effect, TerminalCommand};
use crate::connect::ConnectRequest;
use crate::input::Key::{Ctrl, Down, Enter, Esc};

/// Tells the player how long the second seat is held.
fn hold(player: &mut Player, held_secs: Option<u32>) -> &mut Player {
    let mut status = player.status();
    (status.seats[1].held_secs, status.clock) = (held_secs, Clock::Paused { left_ms: 9000 });
    player.receive(ServerMessage::Match(MatchMessage::Status(status)))
}

pub(super) fn overdue(player: &mut Player) -> &mut Player {
    hold(duel(player), Some(0))
}

pub(super) fn hosting(player: &mut Player) -> &mut Player {
    player.start_with(ConnectRequest::host(&Battleship::INFO, Settings::new(&Battleship::INFO)));
    player.welcome("192.168.1.20").receive(ServerMessage::Room(room("battleship", &["ada", ""])))
}

#[test]
fn no_stray_key_claims_the_win_and_the_menu_keeps_the_choice() {
    let mut player = Player::at(overdue);
    player.press(&[Down, Enter, Esc]).sees("grace has been away for 5 minutes.");
    assert_eq!(player.wait(SECOND).press(&[Enter]).sent(), []);
    assert!(!hold(&mut player, Some(0)).screen().contains("Go on waiting"), "it asks once");
    player.press(&[Esc]).click("Claim the win").sees("Go on waiting?");
    assert_eq!(player.click("Claim the win").sent(), [ClientMessage::Claim]);
}

#[test]
fn the_offer_is_withdrawn_when_the_friend_returns() {
    let mut player = Player::at(overdue);
    hold(player.sees("Claim the win"), None).sees_no("Claim").press(&[Esc]);
    player.click("Claim the win").sees("Back to the match");
}

#[test]
fn among_several_the_choice_is_to_play_on_and_a_spectator_has_none() {
    let three = room("mothership", &["ada", "grace", "mary"]);
    hold(Player::new().join(INVITE).begin(&three, |_| {}), Some(0)).sees("Play on without them");

    let mut watcher = Player::new();
    let request = ConnectRequest {
        target: Target::Watch(code()),
        ..ConnectRequest::join(INVITE.parse().unwrap())
    };
    watcher.start_with(request).welcome("192.168.1.20");
    watcher.begin(&Room { you: None, ..three }, |_| {});
    hold(&mut watcher, Some(0)).sees("grace!").sees_no("Go on waiting");
}

#[test]
fn the_warning_before_leaving_gives_this_rooms_rule() {
    let friendly = room("battleship", &["ada", "grace"]);
    let rating_changes = vec![RatingChange { before: NEWCOMER, after: None }; 2];
    let rated = Room { rating_changes, ..friendly.clone() };
    let timed = Clock::Running { left_ms: 9000 };
    for (room, clock, words) in [
        (&friendly, timed, "may claim"),
        (&rated, timed, "is rated"),
        (&friendly, Clock::Off, "7 days"),
    ] {
        let mut player = Player::new();
        player.join(INVITE).begin(room, |it| it.status.clock = clock);
        player.press(&[Ctrl('c')]).sees(words).press(&[Esc, Esc]).click("Leave").sees(words);
    }
}

#[test]
fn quitting_a_waiting_room_keeps_the_bookmark() {
    let mut host = Player::at(hosting);
    host.press(&[Ctrl('c')]).effects();
    for mut player in [Player::at(waiting), host] {
        let effects = player.press(&[Ctrl('c')]).effects();
        assert!(matches!(effects[..], [Effect::Terminal(TerminalCommand::Quit)]), "{effects:?}");
    }
}

#[test]
fn only_a_host_is_asked_before_suspending() {
    assert_eq!(Player::at(waiting).press(&[Ctrl('z')]).commands(), [TerminalCommand::Suspend]);
    let mut host = Player::new();
    hosting(&mut host).press(&[Ctrl('z')]).sees("Suspend?");
    assert_eq!(host.press(&[Enter]).commands(), []);
    assert_eq!(host.press(&[Ctrl('z'), Ctrl('z')]).commands(), [TerminalCommand::Suspend]);
    host.sees_no("Suspend?");
}
