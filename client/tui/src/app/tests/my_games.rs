//! The list of matches on every server, and the player's devices.

use std::time::Duration;

use Key::{Char, Down, Enter};
use ironwake_connection::SeatReport;
use ironwake_connection::link::LinkError;
use ironwake_connection::session::Target;
use ironwake_shared::protocol::{
    ClientMessage, Device, DeviceId, DeviceRequest, Devices, OwnSeat, Phase, RoomSummary,
    ServerMessage, Turn,
};

use super::player::{Player, code, lobby, profile, summary};
use crate::app::{Effect, Event, ProfileSummary};
use crate::connect::{ConnectRequest, ServerChoice, Startup};
use crate::input::Key;
use crate::profile::{Bookmark, MatchKind, SavedServer};

pub(super) fn seat(code: &str, game: &str, opponent: &str, turn: Turn, secs: u32) -> RoomSummary {
    let own = Some(OwnSeat { turn, opponents: vec![opponent.into()], left_secs: Some(secs) });
    RoomSummary { own, ..summary(code, game, &["ada", opponent], Phase::Playing) }
}

pub(super) fn on_three_servers(player: &mut Player) -> &mut Player {
    let server = SavedServer::Remote("down.example".parse().unwrap());
    let bookmarks =
        vec![Bookmark { game: "island".into(), code: code(), server, kind: MatchKind::Slow }];
    player.event(Event::Profile(ProfileSummary { bookmarks, ..profile() }));
    player.event(Event::Start(Startup::Menu)).click("My games").sees("asking");
    let near = vec![
        seat("AAAAAA", "battleship", "mary", Turn::Theirs, 600),
        seat("BBBBBB", "mothership", "grace", Turn::Yours, 200_000),
    ];
    let far = vec![seat("CCCCCC", "battleship", "Zheng He", Turn::Yours, 7200)];
    let reports = [
        ("sea.example", Ok(near)),
        ("10.0.0.7", Ok(far)),
        ("down.example", Err(LinkError::Silent)),
    ];
    for (server, rooms) in reports {
        player.event(Event::Seats(SeatReport { server: server.parse().unwrap(), rooms }));
    }
    player
}

pub(super) fn with_a_code(player: &mut Player) -> &mut Player {
    player.join("sea.example").receive(lobby(Vec::new())).effects();
    assert_eq!(player.click("Your devices").sent(), [ClientMessage::Devices(DeviceRequest::List)]);
    let device =
        |id, kind: &str, idle_secs| Device { id: DeviceId(id), kind: kind.into(), idle_secs };
    let list = vec![device(1, "Linux", None), device(2, "ssh key", Some(7200))];
    player.receive(ServerMessage::Devices(Devices { list, code: "K7Q2MX9F3A".parse().ok() }))
}

#[test]
fn one_key_goes_to_the_most_urgent_move_on_any_server() {
    let mut player = Player::at(on_three_servers);
    assert!(player.is_following);
    player.wait(Duration::from_secs(3600)).sees("1 h 00 left");
    let effects = player.press(&[Char('>')]).effects();
    let server = ServerChoice::remote("10.0.0.7".parse().unwrap());
    let request = ConnectRequest { server, target: Target::Room("CCCCCC".parse().unwrap()) };
    assert!(
        effects.iter().any(|it| matches!(it, Effect::Connect(it) if *it == request)),
        "{effects:?}"
    );
}

#[test]
fn a_device_is_removed_only_when_it_is_chosen_twice() {
    let mut player = Player::at(with_a_code);
    assert_eq!(player.press(&[Down, Down, Enter]).sees("Enter again").sent(), []);
    let removal = ClientMessage::Devices(DeviceRequest::Remove(DeviceId(2)));
    assert_eq!(player.press(&[Enter]).sent(), [removal]);
}
