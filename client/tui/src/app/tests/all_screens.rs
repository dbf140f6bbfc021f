//! The way to every page and modal, and a picture of each.

use std::time::Duration;

use ironwake_connection::link::{LinkError, LinkEvent};
use ironwake_shared::Seat;
use ironwake_shared::game::{Departure, Ending, Level, Outcome, Verdict};
use ironwake_shared::protocol::{
    Audience, Fingerprint, GoodbyeKind, Occupant, Phase, Score, ServerMessage, Turn,
};
use ironwake_shared::round::{Activity, Clock};

use super::player::{INVITE, Player, Route, code, lobby, profile, room, summary};
use super::social::{challenge, said};
use super::{invites, my_games};
use crate::app::{Event, ProfileSummary};
use crate::connect::ConnectRequest;
use crate::input::Key::{Char, Ctrl, Enter, Esc};
use crate::profile::{Bookmark, SavedServer};

/// A line here also puts the screen through the checks of sizes and terminals, and the benchmark.
pub(super) const SCREENS: &[(&str, Route)] = &[
    ("title", |player| player),
    ("title_of_a_regular", |player| {
        let server = SavedServer::Remote("sea.example".parse().unwrap());
        let bookmarks = vec![Bookmark {
            game: "mothership".into(),
            code: code(),
            server,
            kind: Default::default(),
        }];
        let recent = ["sea.example", "10.0.0.7:9000", "[2001:db8::1]", "old.example"];
        let recent = recent.map(|server| server.parse().unwrap()).into();
        player.event(Event::Profile(ProfileSummary { recent, bookmarks, ..profile() }))
    }),
    ("my_games", my_games::on_three_servers),
    ("devices", my_games::with_a_code),
    ("play_the_computer", |player| player.click("Play the computer")),
    ("host_a_friend", |player| player.click("Host a friend").click("Battleship")),
    ("hosted_room", invites::hosting),
    ("hosted_room_on_the_internet", invites::on_the_internet),
    ("hosted_room_with_a_request", invites::asked),
    ("tunnel_offer", |player| invites::on_the_internet(player).press(&[Char('i')])),
    ("copied_invite", |player| invites::on_the_internet(player).press(&[Char('c')])),
    ("join_nearby", invites::browsing),
    ("join_refused", |player| player.paste("sea.example/K7Q").press(&[Enter])),
    ("change_name", |player| player.click("Change name")),
    ("settings", |player| player.click("Settings")),
    ("help", |player| player.press(&[Char('?')])),
    ("connecting", connecting),
    ("password", |player| {
        let reason = "This server has a password.";
        connecting(player).refuse_login(GoodbyeKind::Password, reason).paste("tar")
    }),
    ("changed_key", |player| {
        let (server, pin) = ("sea.example".parse().unwrap(), Fingerprint([7; 32]).pin());
        connecting(player).link(LinkEvent::Closed(LinkError::KeyChanged { server, pin }))
    }),
    ("lobby", busy_lobby),
    ("lobby_with_company", |player| {
        let lines =
            [("yi", "Anyone for a quick one before the tide turns against us?"), ("ada", "Go on")];
        busy_lobby(player)
            .receive(said(Audience::Lobby, &lines))
            .receive(challenge("yi", "ada"))
            .press(&[Char('t')])
    }),
    ("challenged", |player| busy_lobby(player).receive(challenge("yi", "ada")).press(&[Char('a')])),
    ("room_with_chat", |player| waiting(player).receive(said(Audience::Room, &[("ada", "Ahoy")]))),
    ("create_a_room", |player| busy_lobby(player).click("Create a room")),
    ("join_by_code", |player| busy_lobby(player).click("Join by code")),
    ("watch_by_code", |player| busy_lobby(player).click("Watch by code")),
    ("leaderboard", super::watching::leaderboard),
    ("watched_result", super::watching::watched_result),
    ("new_guest", super::gateway::new_guest),
    ("title_of_a_guest", super::gateway::title),
    ("room", waiting),
    ("room_of_six_as_a_guest", |player| {
        let mut room = room("mothership", &["grace", "ada", "", "", "", ""]);
        room.you = Some(Seat(1));
        room.seats[2] = Occupant::Computer { name: "Nelson".into(), level: Level::Hard };
        player.join("[2001:db8::1]:9000/K7Q2MX").receive(ServerMessage::Room(room))
    }),
    ("seat_a_computer", |player| waiting(player).click("Empty seat")),
    ("match", duel),
    ("match_of_six", |player| {
        let names = [
            "ada",
            "Admiral Grace Hopper",
            "Michiel de Ruyter II",
            "Yi Sun-sin",
            "Zheng He",
            "Artemisia",
        ];
        player.join(INVITE).begin(&room("mothership", &names), |snapshot| {
            let seats = &mut snapshot.status.seats;
            (seats[1].activity, seats[3].activity) = (Activity::Ready, Activity::Out);
            seats[2].held_secs = Some(272);
            snapshot.status.clock = Clock::Paused { left_ms: 31_000 };
        })
    }),
    ("match_menu", |player| duel(player).press(&[Esc])),
    ("resign", |player| duel(player).press(&[Esc]).click("Resign")),
    ("leave", |player| duel(player).press(&[Esc]).click("Leave")),
    ("quit", |player| duel(player).press(&[Ctrl('c')])),
    ("claim", super::absence::overdue),
    ("suspend", |player| super::absence::hosting(player).press(&[Ctrl('z')])),
    ("reconnecting", |player| duel(player).lose_link()),
    ("replaced", |player| {
        duel(player).refuse_login(GoodbyeKind::Replaced, "You connected elsewhere.")
    }),
    ("won", won),
    ("history", super::archive::history),
    ("replay", |player| super::archive::watch(player, "battleship").press(&[Char('5')])),
    ("eliminated", |player| {
        let room = room("mothership", &["ada", "grace", "mary"]);
        player.join(INVITE).begin(&room, |it| it.status.seats[0].activity = Activity::Out)
    }),
];

pub(super) fn connecting(player: &mut Player) -> &mut Player {
    player.start_with(ConnectRequest::join("sea.example".parse().unwrap()))
}

pub(super) fn busy_lobby(player: &mut Player) -> &mut Player {
    let own = my_games::seat("AAAAAA", "battleship", "mary", Turn::Yours, 45);
    let open = summary("K7Q2MX", "mothership", &["grace", "", ""], Phase::Waiting);
    player.join("sea.example").receive(ServerMessage::Seated(vec![own])).receive(lobby(vec![open]))
}

pub(super) fn waiting(player: &mut Player) -> &mut Player {
    player.join(INVITE).receive(ServerMessage::Room(room("battleship", &["ada", ""])))
}

pub(super) fn duel(player: &mut Player) -> &mut Player {
    player.join(INVITE).link(LinkEvent::RoundTrip(Duration::from_millis(12)));
    player.begin(&room("battleship", &["ada", "grace"]), |snapshot| {
        snapshot.status.clock = Clock::Running { left_ms: 41_250 };
    })
}

pub(super) fn won(player: &mut Player) -> &mut Player {
    let mut room = room("battleship", &["ada", "grace"]);
    room.seats[1] =
        Occupant::Player { name: "grace".into(), here: true, rematch: true, bot: false };
    room.score = Score { wins: vec![2, 1], draws: 1 };
    let ending = Ending::Left { seats: vec![Seat(1)], why: Departure::Resigned };
    let outcome = Outcome { verdicts: vec![Verdict::Win, Verdict::Loss], scores: None, ending };
    player.join(INVITE).begin(&room, |snapshot| snapshot.outcome = Some(outcome))
}

#[test]
fn every_screen_looks_as_it_should() {
    for &(name, route) in SCREENS {
        let screen = route(&mut Player::new()).screen();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screen);
        });
    }
}
