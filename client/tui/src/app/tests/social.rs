//! Chat, mutes, challenges and the score.

use ironwake_shared::Seat;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::{
    Audience, Challenge, ChallengeEnd, ChallengeId, ChatLine, ClientMessage, NextMatch, Phase,
    Room, ServerMessage,
};

use super::all_screens::{busy_lobby, duel, won};
use super::player::{INVITE, Player, SECOND, room};
use crate::app::{Effect, TerminalCommand};
use crate::input::Key::{Char, Enter, Esc, PageUp, Right, Tab};
use crate::ui::text::columns;

const ID: ChallengeId = ChallengeId(7);

pub(super) fn said(audience: Audience, lines: &[(&str, &str)]) -> ServerMessage {
    let line =
        |&(from, text): &(&str, &str)| ChatLine { from: from.into(), audience, text: text.into() };
    ServerMessage::Chat(lines.iter().map(line).collect())
}

pub(super) fn challenge(from: &str, to: &str) -> ServerMessage {
    let Room { game, settings, .. } = room("battleship", &[from, to]);
    let (from, to) = (from.into(), to.into());
    ServerMessage::Challenge(Challenge { id: ID, from, to, game, settings })
}

#[test]
fn keys_go_to_the_line_until_it_is_sent_and_then_back_to_the_match() {
    let mut player = Player::at(duel);
    player.press(&['t', 'o', 'k', '?'].map(Char)).press(&[Right]).sees("› ok?").sees("0 steps");
    assert!(player.app.draw().cursor.is_some());
    assert_eq!(player.press(&[Enter]).sent(), [ClientMessage::Say("ok?".into())]);
    player.press(&[Right]).sees("1 steps");
}

#[test]
fn a_line_that_reached_nobody_is_kept() {
    let mut player = Player::new();
    duel(&mut player).press(&[Char('t')]).paste("good luck").press(&[Enter]);
    player.receive(ServerMessage::Unsaid { text: "good luck".into(), reason: "Wait.".into() });
    player.sees("Wait. Press t").press(&[Char('t')]).sees("› good luck");
    player.press(&[Enter]).lose_link().press(&[Char('t'), Enter, Right]).sees("› good luck");
}

#[test]
fn a_match_that_begins_in_mid_sentence_takes_none_of_it_as_orders() {
    let mut player = Player::new();
    busy_lobby(&mut player).press(&[Char('t')]).paste("here we");
    player.begin(&room("battleship", &["ada", "grace"]), |_| {}).effects();
    player.paste(" go").press(&[Enter]);
    assert_eq!(player.sent(), [ClientMessage::Say("here we go".into())]);
}

#[test]
fn earlier_lines_can_be_read_back_and_the_end_screen_shows_new_ones() {
    let mut player = Player::new();
    won(&mut player);
    for number in 0..30 {
        player.receive(said(Audience::Room, &[("grace", &format!("line {number}."))]));
    }
    player.sees("You win").sees("grace: line 29.").press(&[Char('t')]).sees_no("line 0.");
    player.press(&[PageUp; 30]).sees("grace: line 0.");
}

#[test]
fn any_script_leaves_the_borders_in_line() {
    let mut player = Player::new();
    let text = "東郷平八郎👩‍🚀e\u{301}\x1b[2J\u{202e}".repeat(12);
    busy_lobby(&mut player).receive(said(Audience::Lobby, &[("東郷", &text)]));
    let screen = player.press(&[Char('t')]).paste(&text).sees("東郷: 東郷平").screen();
    assert!(!screen.contains(['\x1b', '\u{202e}']));
    for row in screen.lines().skip(1).take(22) {
        assert!(columns(row) == 80 && row.ends_with(['│', '╮', '╯']), "{screen}");
    }
}

#[test]
fn a_mute_hides_lines_and_challenges_and_is_kept() {
    let mut player = Player::new();
    busy_lobby(&mut player).receive(said(Audience::Lobby, &[("mary", "rude"), ("yi", "kind")]));
    let effects = player.press(&[Char('m')]).click("Mute mary").effects();
    assert!(matches!(effects.last(), Some(Effect::SaveMutes(mutes)) if mutes.has(&"mary".into())));
    let screen = player.receive(challenge("mary", "ada")).press(&[Char('a')]).sees("kind").screen();
    assert!(!screen.contains("rude") && !screen.contains("challenges you"), "{screen}");

    player
        .press(&[Char('t'), Tab])
        .click("Mute everyone")
        .sees("everyone is muted")
        .sees_no("kind");
    player.press(&[Tab]).click("Show chat again").press(&[Tab]).click("Unmute mary").sees("rude");
}

#[test]
fn a_challenge_is_made_from_the_list_and_can_be_withdrawn() {
    let mut player = Player::new();
    busy_lobby(&mut player).click("Zheng He").click("Challenge to a match").effects();
    let sent = player.sees("Challenge Zheng He").press(&[Enter]).sent();
    assert!(matches!(&sent[..], [ClientMessage::Challenge { to, .. }] if &**to == "Zheng He"));
    player.receive(challenge("ada", "Zheng He")).click("waiting for Zheng He").click("Withdraw it");
    assert_eq!(player.sent(), [ClientMessage::CallOff(ID)]);
}

#[test]
fn a_challenge_can_be_answered_only_while_it_is_open() {
    let mut player = Player::new();
    busy_lobby(&mut player).receive(challenge("yi", "ada")).sees("Press a to answer").effects();
    assert_eq!(player.press(&[Char('a'), Enter]).sent(), [ClientMessage::Accept(ID)]);
    let expired = ServerMessage::ChallengeEnded { id: ID, end: ChallengeEnd::Expired };
    player.press(&[Char('a')]).receive(expired).sees("has run out").sees_no("Accept");

    player.receive(challenge("yi", "ada")).press(&[Char('a'), Esc]).lose_link();
    player.sees_no("challenges you");
}

#[test]
fn a_challenge_rings_for_a_player_who_is_looking_elsewhere() {
    let mut player = Player::new();
    busy_lobby(&mut player).wait(60 * SECOND).effects();
    assert_eq!(player.receive(challenge("yi", "ada")).commands(), [TerminalCommand::Bell]);
}

#[test]
fn an_announcement_stays_until_a_key_is_pressed() {
    let mut ada = Player::new();
    ada.join("sea.example").receive(ServerMessage::Announcement("Restart at noon".into()));
    ada.wait(60 * SECOND).sees("From the server: Restart at noon");
    ada.press(&[crate::input::Key::Down]).sees_no("Restart at noon");
}

#[test]
fn the_score_keeps_a_name_that_ends_in_a_number_apart_from_its_wins() {
    let mut room = room("mothership", &["ada", "Computer 3", "", "grace"]);
    room.score.wins = vec![1, 2, 0, 0];
    let mut player = Player::new();
    player.resize(120, 40).join(INVITE).receive(ServerMessage::Room(room));
    player.sees("Score: 2 for Computer 3, 1 for ada");
}

#[test]
fn one_choice_fills_every_empty_seat_with_a_computer() {
    let mut player = Player::new();
    let room = room("mothership", &["ada", "", "grace", ""]);
    player.join(INVITE).receive(ServerMessage::Room(room)).effects();
    player.click("Fill with computers").click("Computer, hard");
    let seated = |seat| ClientMessage::SeatComputer { seat: Seat(seat), level: Some(Level::Hard) };
    assert_eq!(player.sent(), [1, 3].map(seated));
}

#[test]
fn the_key_that_takes_up_another_game_is_not_called_a_rematch() {
    let Room { game, settings, .. } = room("island", &["ada", "grace"]);
    let mut room = room("battleship", &["ada", "grace"]);
    room.phase = Phase::Finished;
    room.proposals.next = Some(NextMatch { by: Seat(1), game, settings });
    let mut player = Player::at(won);
    player.receive(ServerMessage::Room(room)).sees("grace proposes").sees("r accept");
}
