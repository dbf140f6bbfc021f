//! The app as a gateway's player has it.

use ironwake_shared::protocol::{ClientMessage, ServerMessage};

use super::player::{Player, code, lobby, profile, room};
use crate::app::action::{Action, ReviewKind};
use crate::app::{Effect, Event, ProfileSummary};
use crate::connect::Startup;
use crate::gateway::{GatewayInfo, GuestPrompt, StartRoom};
use crate::input::Key::{Char, Ctrl, Enter, Esc};
use crate::profile::SavedReplay;

const RESUME_COMMAND: &str = "ssh -p 7722 guest-9F3A61BC04DE78GHK7Q2@sea.example";

/// Makes the player a new guest of a gateway.
fn admit(player: &mut Player, start_room: StartRoom) -> &mut Player {
    let (server, resume_command) =
        ("sea.example:7722".parse().unwrap(), Some(RESUME_COMMAND.into()));
    let gateway = Some(GatewayInfo {
        server,
        start_room,
        resume_command,
        prompt: Some(GuestPrompt::Name),
        browser: None,
    });
    player.event(Event::Profile(ProfileSummary { gateway, ..profile() }))
}

fn start_guest(player: &mut Player, start_room: StartRoom) -> &mut Player {
    admit(player, start_room).event(Event::Start(Startup::Menu))
}

pub(super) fn new_guest(player: &mut Player) -> &mut Player {
    start_guest(player, StartRoom::Anywhere)
}

pub(super) fn title(player: &mut Player) -> &mut Player {
    new_guest(player).press(&[Enter]).welcome("sea.example");
    player.receive(lobby(Vec::new())).press(&[Esc])
}

#[test]
fn a_guest_gets_the_resume_command_and_gives_a_name_before_connecting() {
    let (mut player, room) = (Player::new(), room("battleship", &["Anne", "grace"]));
    start_guest(&mut player, StartRoom::Invited(code())).sees(RESUME_COMMAND);
    assert!(player.effects().is_empty());
    let effects = player.press(&[Ctrl('u')]).paste("Anne").press(&[Enter]).effects();
    let [Effect::Rename(name), Effect::Connect(_)] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!(&**name, "Anne");
    player.welcome("sea.example").receive(ServerMessage::Room(room.clone()));
    player.begin(&room, |_| {}).sees_no(RESUME_COMMAND);
    player.press(&[Esc]).click("Your way back").sees(RESUME_COMMAND);
}

#[test]
fn a_code_typed_at_the_main_menu_leads_to_that_room_on_the_same_server() {
    let mut player = Player::new();
    title(&mut player).click("Join a game").paste("k7q2mx").effects();
    assert!(matches!(player.press(&[Enter]).effects()[..], [Effect::Connect(_)]));
    assert_eq!(player.welcome("sea.example").sent(), [ClientMessage::JoinRoom(code())]);
}

#[test]
fn a_gateways_player_is_offered_neither_a_shell_nor_a_file() {
    let mut player = Player::new();
    super::archive::watch(&mut player, "battleship").resize(140, 45).sees("export");
    let effect = player.press(&[Char('e')]).effects().pop();
    let Some(Effect::ExportReplay(checked)) = effect else { panic!("{effect:?}") };
    let (mut guest, saved_replay) = (Player::new(), SavedReplay { checked, you: None });
    admit(&mut guest, StartRoom::Anywhere).resize(140, 45);
    guest.app.act(Action::Review(ReviewKind::Replay, saved_replay));
    guest.sees("stats").sees_no("export");
    assert!(guest.press(&[Char('e'), Ctrl('z')]).effects().is_empty());
}
