//! The app as a gateway's visitor has it.

use ironwake_shared::protocol::{ClientMessage, Room, ServerMessage};

use super::player::{Player, code, home, lobby, room};
use crate::app::archive::Showing;
use crate::app::{Effect, Event, Home, Landing, Visiting};
use crate::input::Key::{Char, Ctrl, Enter, Esc};
use crate::launch::Launch;
use crate::replays::Keepsake;

const WAY_BACK: &str = "ssh -p 7722 guest-9F3A61BC04DE78GHK7Q2@sea.example";

/// Makes the player a new guest of a gateway.
fn admit(player: &mut Player, landing: Landing) -> &mut Player {
    let (server, way_back) = ("sea.example:7722".parse().unwrap(), Some(WAY_BACK.into()));
    let visiting = Some(Visiting { server, landing, way_back, is_new_guest: true });
    player.event(Event::Home(Home { visiting, ..home() }))
}

fn call(player: &mut Player, landing: Landing) -> &mut Player {
    admit(player, landing).event(Event::Launch(Launch::Menu)).welcome("sea.example")
}

pub(super) fn new_guest(player: &mut Player) -> &mut Player {
    call(player, Landing::Anywhere).hear(lobby(Vec::new()))
}

pub(super) fn title(player: &mut Player) -> &mut Player {
    new_guest(player).press(&[Enter, Esc])
}

#[test]
fn the_way_back_stays_until_it_is_closed_and_then_is_in_the_menu() {
    let (mut player, room) = (Player::new(), room("battleship", &["ada", "grace"]));
    call(&mut player, Landing::Invited(code())).hear(ServerMessage::Room(room.clone()));
    player.sees(WAY_BACK).begin(&room, |_| {}).sees(WAY_BACK).press(&[Enter]);
    let rematch = Room { matches: 2, ..room };
    assert!(!player.begin(&rematch, |_| {}).screen().contains(WAY_BACK));
    player.press(&[Esc]).click("Your way back").sees(WAY_BACK);
}

#[test]
fn a_code_typed_at_the_main_menu_leads_to_that_room_on_the_same_server() {
    let mut player = Player::new();
    title(&mut player).click("Join a game").paste("k7q2mx").effects();
    assert!(matches!(player.press(&[Enter]).effects()[..], [Effect::Open(_)]));
    assert_eq!(player.welcome("sea.example").sent(), [ClientMessage::JoinRoom(code())]);
}

#[test]
fn a_visitor_is_offered_neither_a_shell_nor_a_file() {
    let mut player = Player::new();
    super::archive::watch(&mut player, "battleship").resize(140, 45).sees("export");
    let replay = player.press(&[Char('e')]).effects().into_iter().find_map(|effect| match effect {
        Effect::Export(film) => Some(film),
        _ => None,
    });

    let mut visitor = Player::new();
    let keepsake = Keepsake { film: replay.unwrap(), you: None };
    admit(&mut visitor, Landing::Anywhere).resize(140, 45);
    visitor.app.present(Showing::Replay, keepsake);
    assert!(!visitor.sees("stats").screen().contains("export"));
    assert!(visitor.press(&[Char('e'), Ctrl('z')]).effects().is_empty());
}
