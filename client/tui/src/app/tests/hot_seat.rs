//! Two people at one keyboard.

use std::time::Duration;

use ironwake_connection::link::LinkEvent;
use ironwake_shared::Seat;
use ironwake_shared::game::{Game, Settings};
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::protocol::{ClientMessage, Phase, Room, ServerMessage};
use ironwake_shared::round::{MatchMessage, Moment};

use super::player::{Player, SECOND, TestMatch, room, server_info};
use crate::app::{Effect, Event};
use crate::connect::ConnectRequest;
use crate::input::Key::{Enter, Right};

/// Both players are seated, and the screen is covered for the first.
fn seated() -> (Player, TestMatch) {
    let (mut player, settings) = (Player::new(), Settings::new(&Mothership::INFO).hot_seat());
    let room = Room { settings: settings.clone(), ..room("mothership", &["ada", "grace"]) };
    let game = TestMatch::new(room.clone());
    player.start_with(ConnectRequest::hot_seat(&Mothership::INFO, settings)).welcome("");
    player.receive(ServerMessage::Room(room.clone()));
    let mut second = server_info("", &[]);
    second.welcome.name = "grace".into();
    player.event(Event::SecondLink(LinkEvent::Up(second)));
    let snapshot = MatchMessage::Snapshot(game.runner.snapshot(Seat(1).into()));
    let room = Room { you: Some(Seat(1)), phase: Phase::Playing, ..room };
    for message in [ServerMessage::Room(room), ServerMessage::Match(snapshot)] {
        player.event(Event::SecondLink(LinkEvent::Message(message)));
    }
    game.show(&mut player).effects();
    (player, game)
}

#[test]
fn a_held_key_does_not_uncover_the_next_players_screen() {
    let (mut player, mut game) = seated();
    player.sees("Pass the keyboard to ada").wait(SECOND).press(&[Enter, Right, Right, Enter]);
    let [ClientMessage::Orders(orders)] = &player.sees("2 steps").sent()[..] else { panic!() };
    game.runner.handle_orders(Moment::default(), Seat(0), orders.clone());
    player.relay(&mut game.runner).wait(2 * SECOND);
    for _ in 0..100 {
        player.press(&[Enter]).sees("Pass the keyboard to grace").sees_no("steps");
        player.wait(Duration::from_millis(30));
    }
    let effects = player.wait(SECOND).press(&[Enter]).sees("0 steps").press(&[Enter]).effects();
    let is_orders = |it: &Effect| matches!(it, Effect::SendSecond(ClientMessage::Orders(_)));
    assert!(effects.iter().any(is_orders), "{effects:?}");
}
