//! Rounds that advance by themselves.

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{ClientMessage, Occupant, Room, ServerMessage};
use ironwake_shared::round::{MatchMessage, Moment, Submission};
use ironwake_shared::{Seat, games, round};

use super::player::{AUTO_ADVANCING, INTERVAL, INVITE, MONO, Player, TestMatch, room};
use crate::app::TerminalCommand;
use crate::input::Key::{self, Char, Esc, Right};

const SPACE: Key = Char(' ');

fn seated(room: Room) -> (Player, TestMatch) {
    let (mut player, test_match) = (Player::with(AUTO_ADVANCING, MONO), TestMatch::new(room));
    test_match.show(player.join(INVITE)).effects();
    (player, test_match)
}

fn with_a_person() -> (Player, TestMatch) {
    seated(room("mothership", &["ada", "grace"]))
}

fn with_a_computer() -> (Player, TestMatch) {
    let mut room = room("mothership", &["ada", "grace"]);
    room.seats[1] = Occupant::Computer { name: "Hal".into(), level: Level::Easy };
    room.settings = Settings::against_computer(&games::find("mothership").unwrap().info);
    seated(room)
}

/// The round of each submission since the last look, and whether it carried orders.
fn sent(player: &mut Player) -> Vec<(u32, bool)> {
    let brief = |message| match message {
        ClientMessage::Orders(it) if it.ready => Some((it.round, it.orders.is_some())),
        _ => None,
    };
    player.sent().into_iter().filter_map(brief).collect()
}

fn close_round(player: &mut Player, test_match: &mut TestMatch) {
    test_match.play(1);
    while let Some(effect) = test_match.runner.poll_effect() {
        if let round::Effect::Tell(viewer, news @ MatchMessage::Update(_)) = effect
            && viewer == Seat(0).into()
        {
            player.receive(ServerMessage::Match(news));
        }
    }
}

#[test]
fn each_round_is_answered_once_after_an_interval_and_in_silence() {
    let (mut player, mut test_match) = with_a_person();
    for round in 1..=5 {
        assert_eq!(sent(player.wait(INTERVAL / 2)), []);
        assert_eq!(player.idle_for(), Some(INTERVAL / 2));
        assert_eq!(sent(player.wait(INTERVAL / 2).wait(INTERVAL * 3)), [(round, false)]);
        close_round(&mut player, &mut test_match);
        assert!(!player.commands().contains(&TerminalCommand::Bell));
        player.sees_no("YOUR ORDERS");
    }
}

#[test]
fn an_order_that_misses_its_round_goes_into_the_next_without_a_word() {
    let (mut player, mut test_match) = with_a_person();
    assert_eq!(sent(player.press(&[Right]).wait(INTERVAL)), [(1, true)]);
    close_round(&mut player, &mut test_match);
    let late = Submission { round: 1, orders: None, ready: true };
    test_match.runner.handle_orders(Moment::default(), Seat(0), late);
    let Some(round::Effect::Tell(_, refusal)) = test_match.runner.poll_effect() else { panic!() };
    player.receive(ServerMessage::Match(refusal)).sees_no("too late");
    assert_eq!(sent(player.wait(INTERVAL)), [(2, true)]);
    close_round(&mut player, &mut test_match);
    assert_eq!(sent(player.wait(INTERVAL)), [(3, false)], "orders that arrived are not repeated");
}

#[test]
fn orders_outlast_a_break_during_which_rounds_pass() {
    let (mut player, mut test_match) = with_a_person();
    assert_eq!(sent(player.lose_link().press(&[Right]).wait(INTERVAL * 3)), []);
    let missed = Submission { round: 1, orders: None, ready: true };
    test_match.runner.handle_orders(Moment::default(), Seat(0), missed);
    test_match.play_for(&[Seat(1)]);
    test_match.show(player.welcome("192.168.1.20"));
    assert_eq!(sent(player.wait(INTERVAL)), [(2, true)]);
}

#[test]
fn orders_that_arrived_just_before_a_break_are_not_given_twice() {
    let (mut player, mut test_match) = with_a_person();
    assert_eq!(sent(player.press(&[Right]).wait(INTERVAL)), [(1, true)]);
    test_match.play(1).show(player.lose_link().welcome("192.168.1.20"));
    assert_eq!(sent(player.wait(INTERVAL)), [(2, false)]);
}

#[test]
fn against_the_computer_the_player_starts_pauses_and_hurries_the_rounds() {
    let (mut player, mut test_match) = with_a_computer();
    assert_eq!(sent(player.wait(INTERVAL * 9).sees("YOUR ORDERS")), []);
    assert_eq!(sent(player.press(&[Right])), [(1, true)]);
    close_round(&mut player, &mut test_match);
    assert_eq!(sent(player.press(&[SPACE]).wait(INTERVAL * 9).sees("PAUSED")), []);
    assert_eq!(player.idle_for(), None);
    assert_eq!(sent(player.press(&[SPACE])), [(2, false)]);
    close_round(&mut player, &mut test_match);
    assert_eq!(player.press(&[Char('+')]).sees("speed 2×").idle_for(), Some(INTERVAL / 2));
    assert_eq!(sent(player.press(&[Esc]).wait(INTERVAL * 9)), [], "the menu stops the rounds");
}

#[test]
fn nobody_pauses_or_hurries_another_person() {
    let (mut player, _) = with_a_person();
    assert_eq!(sent(player.press(&[SPACE, Char('+'), Esc]).wait(INTERVAL / 2)), []);
    assert_eq!(sent(player.wait(INTERVAL / 2)), [(1, false)]);
}

#[test]
fn under_a_fixed_tick_each_round_gets_its_action_at_once_and_a_crowd_is_counted() {
    let mut player = Player::with_art();
    let test_match = TestMatch::new(room("magellan", &["Admiral Grace Hopper"; 16]));
    test_match.show(player.join(INVITE)).sees("16 players").sees("Magellan");
    player.resize(140, 45).sees("16 players");
    assert_eq!(sent(&mut player), [(1, true)]);
    assert_eq!(sent(player.wait(INTERVAL)), []);
}

#[test]
fn a_guided_match_shows_its_card_until_enter() {
    let game = &ironwake_shared::games::find("magellan").unwrap().info;
    let settings = ironwake_shared::game::Settings::lesson(game, 0);
    let mut player = Player::with_art();
    let test_match = TestMatch::new(ironwake_shared::protocol::Room {
        settings,
        ..room("magellan", &["ada", "grace"])
    });
    test_match.show(player.join(INVITE)).press(&[Char('c')]).sees("An invisible maze");
    player.press(&[crate::input::Key::Enter]).sees_no("An invisible maze");
}

#[test]
fn against_the_computer_an_open_list_holds_the_rounds() {
    let mut room = room("outfish", &["ada", "grace"]);
    room.seats[1] = Occupant::Computer { name: "Hal".into(), level: Level::Easy };
    room.settings = Settings::against_computer(&games::find("outfish").unwrap().info);
    let mut player = Player::with_art();
    TestMatch::new(room).show(player.join(INVITE)).press(&[SPACE, Char('b')]).effects();
    assert_eq!(sent(player.wait(INTERVAL * 20)), []);
    assert_eq!(sent(player.press(&[Esc]).wait(INTERVAL * 20)).len(), 1);
}
