//! The page around a match.

use std::time::Duration;

use ironwake_shared::Payload;
use ironwake_shared::protocol::{ClientMessage, Room, ServerMessage};

use super::all_screens::{duel, waiting, won};
use super::player::{INVITE, Player, SECOND, room};
use crate::app::TerminalCommand;
use crate::input::Key::{Char, Enter, Esc, Left, Right, Tab};

#[test]
fn a_running_clock_draws_as_its_second_changes() {
    let mut player = Player::new();
    assert_eq!(duel(&mut player).sees("0:42").idle_for(), Some(SECOND / 4));
    assert_eq!(player.wait(SECOND / 4).sees("0:41").idle_for(), Some(SECOND));
    assert_eq!(player.wait(41 * SECOND).sees("0:00").idle_for(), None);
}

#[test]
fn a_refusal_gives_way_to_the_hints_again() {
    Player::at(duel).press(&[Left]).sees("off the board").wait(5 * SECOND).sees("give orders");
}

#[test]
fn a_long_message_is_shown_whole() {
    let reason = format!("{}and that is all.", "many words ".repeat(12));
    duel(&mut Player::new()).refuse(&reason).sees("that is all.");
}

#[test]
fn a_hint_can_be_clicked_and_the_orders_show_at_once() {
    let mut player = Player::at(duel);
    let sent = player.click("give orders").sees("ada ready").sent();
    assert!(matches!(&sent[..], [ClientMessage::Orders(orders)] if orders.ready));
}

#[test]
fn half_given_orders_survive_a_break() {
    let mut player = Player::new();
    duel(&mut player).press(&[Right]).lose_link().sees("reconnecting").welcome("192.168.1.20");
    player.begin(&room("battleship", &["ada", "grace"]), |_| {}).sees("1 steps").sees("online");
}

#[test]
fn resigning_takes_a_deliberate_answer() {
    let mut player = Player::at(duel);
    assert_eq!(player.press(&[Esc]).click("Resign").press(&[Enter]).sent(), []);
    player.press(&[Esc]).click("Resign").click("Resign");
    assert_eq!(player.sent(), [ClientMessage::Resign]);
}

#[test]
fn a_match_that_begins_closes_whatever_covered_the_room() {
    let mut player = Player::new();
    waiting(&mut player).press(&[Char('?')]).begin(&room("battleship", &["ada", "grace"]), |_| {});
    player.sees("0 steps").sees("give orders");
}

#[test]
fn the_result_outlasts_a_stray_key_and_a_rematch_starts_afresh() {
    let mut player = Player::new();
    won(&mut player).press(&[Right, Enter]).sees("grace resigned.").effects();
    player.press(&[Tab]).sees_no("resigned");
    assert_eq!(player.press(&[Char('r')]).sent(), [ClientMessage::Rematch]);
    let again = Room { matches: 2, ..room("battleship", &["ada", "grace"]) };
    player.begin(&again, |_| {}).sees("0 steps").sees("YOUR ORDERS");
}

#[test]
fn the_top_line_holds_any_number_of_the_widest_names() {
    const WIDEST: &str = "東郷平八郎元帥海軍大";
    for players in 2..=6 {
        let (mut player, room) = (Player::new(), room("mothership", &vec![WIDEST; players]));
        player.join(INVITE).begin(&room, |it| it.status.seats[1].held_secs = Some(272));
        let screen = player.screen();
        let top = screen.lines().next().unwrap();
        let parts = ["round 1", "4:32", "YOUR ORDERS", "online"];
        assert!(parts.iter().all(|part| top.contains(part)), "{top}");
        assert_eq!(top.matches('東').count(), players, "{top}");
    }
}

#[test]
fn a_malformed_view_or_an_unknown_game_disconnects_with_a_reason() {
    let room = room("battleship", &["ada", "grace"]);
    let (mut malformed, mut unknown) = (Player::new(), Player::new());
    malformed.join(INVITE).begin(&room, |it| it.encoded.view = Payload(vec![0xff]));
    unknown.join(INVITE).receive(ServerMessage::Room(Room { game: "chess".into(), ..room }));
    for (mut player, part) in [(malformed, "cannot read"), (unknown, "\"chess\"")] {
        assert!(matches!(&player.commands()[..], [TerminalCommand::Fail(it)] if it.contains(part)));
    }
}

#[test]
fn a_burst_of_moves_while_placing_leaves_as_its_first_and_last_drafts() {
    use ClientMessage::Orders;
    use ironwake_shared::round::MatchMessage;

    let mut player = Player::with_art();
    player.join(INVITE).effects();
    let shown = player.begin(&room("battleship", &["ada", "grace"]), |_| {}).sent();
    assert!(matches!(player.press(&[Char('s')]).sent()[..], [Orders(_)]));
    assert_eq!(player.press(&[Char('s'); 39]).sent(), []);
    let answer = ServerMessage::Match(MatchMessage::Accepted(player.status()));
    assert_eq!(player.receive(answer.clone()).receive(answer).sent(), []);
    assert_eq!(player.idle_for(), Some(Duration::from_millis(80)));
    let arranged = player.wait(Duration::from_millis(100)).sent();
    let accepted = player.press(&[Enter]).sent();
    let ([Orders(shown)], [Orders(arranged)], [Orders(accepted)]) =
        (&shown[..], &arranged[..], &accepted[..])
    else {
        panic!("{shown:?} {arranged:?} {accepted:?}");
    };
    assert_eq!([shown.ready, arranged.ready, accepted.ready], [false, false, true]);
    assert!(shown.orders != arranged.orders && arranged.orders == accepted.orders);
}
