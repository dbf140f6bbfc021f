//! Getting a friend in: the invite, the internet, and games nearby.

use std::time::Duration;

use ironwake_connection::link::LinkEvent;
use ironwake_connection::session::Target;
use ironwake_shared::protocol::{
    ClientMessage, Fingerprint, Goodbye, GoodbyeKind, Invite, JoinRequest, ServerMessage,
};
use ironwake_shared::reach::{Announcement, Listing, NearbyHost, ReachStatus, Step};

use super::player::{Player, room};
use crate::app::{Effect, Event, TerminalCommand};
use crate::connect::{ConnectRequest, Internet, ServerChoice};
use crate::input::Key::{Char, Down, Enter, Esc};
use crate::preferences::Preferences;

const LOCAL: &str = "192.168.1.20";

fn reach(player: &mut Player, status: ReachStatus) -> &mut Player {
    let addresses = Some(status.addresses());
    player.event(Event::Reach(status)).receive(ServerMessage::Advertised(addresses))
}

pub(super) fn hosting(player: &mut Player) -> &mut Player {
    player.click("Host a friend").press(&[Enter]).welcome_with_ssh(LOCAL);
    reach(player, ReachStatus::new(LOCAL.parse().unwrap()))
        .receive(ServerMessage::Room(room("battleship", &["ada", ""])))
}

pub(super) fn on_the_internet(player: &mut Player) -> &mut Player {
    let open = |address: &str, text: &str| Step::Open(address.parse().unwrap(), text.into());
    let status = ReachStatus {
        router: open("203.0.113.9", "opened port 7733 (UPnP)"),
        ipv6: open("[2001:db8:1234:5678:9abc:def0:1234:5678]", "added to the invite"),
        ..ReachStatus::new(LOCAL.parse().unwrap())
    };
    reach(hosting(player), status)
}

pub(super) fn asked(player: &mut Player) -> &mut Player {
    let request = JoinRequest { id: 4, name: "grace".into(), address: [192, 168, 1, 7].into() };
    hosting(player).receive(ServerMessage::JoinRequests(vec![request]))
}

pub(super) fn browsing(player: &mut Player) -> &mut Player {
    let host = |name: &str, listing, address: &str| NearbyHost {
        announcement: Announcement { name: name.into(), listing, pin: Fingerprint([1; 32]).pin() },
        addresses: address.parse().unwrap(),
    };
    player.click("Join a game").event(Event::Nearby(vec![
        host("attic", Listing::Server, "192.168.1.2"),
        host("mary", Listing::Busy, "192.168.1.3"),
        host("grace", Listing::Room("mothership".into()), "192.168.1.7:9000"),
    ]))
}

fn opened(player: &mut Player) -> Vec<Internet> {
    let pick = |it| if let Effect::OpenToInternet(it) = it { Some(it) } else { None };
    player.effects().into_iter().filter_map(pick).collect()
}

#[test]
fn one_key_asks_the_router_and_a_tunnel_takes_a_choice_that_names_its_machine() {
    let mut player = Player::new();
    assert_eq!(opened(hosting(&mut player)), []);
    assert_eq!(opened(player.press(&[Char('i')])), [Internet { router: true, tunnel: None }]);
    let (router, ipv6) = (Step::Failed("no answer".into()), Step::Failed("none".into()));
    reach(&mut player, ReachStatus { router, ipv6, ..ReachStatus::new(LOCAL.parse().unwrap()) });
    player.sees("Router  no answer").sees("press i to go through bore.pub");
    assert_eq!(opened(player.press(&[Char('i'), Enter])), [], "a stray Enter opens nothing");
    let tunnel = "bore.pub".parse().ok();
    player.press(&[Char('i'), Down, Enter]);
    assert_eq!(opened(&mut player), [Internet { router: false, tunnel }]);
}

#[test]
fn what_was_opened_can_be_closed() {
    let mut player = Player::new();
    let effects = on_the_internet(&mut player).press(&[Char('i')]).click("Close the").effects();
    assert!(matches!(effects.last(), Some(Effect::CloseToInternet)));
}

#[test]
fn what_was_opened_can_be_remembered() {
    let mut player = Player::new();
    let effects = on_the_internet(&mut player).click("Remember this choice").effects();
    let wanted = Preferences { internet: true, ..Preferences::default() };
    assert!(matches!(effects.last(), Some(Effect::SavePreferences(it)) if *it == wanted));
}

#[test]
fn what_is_copied_can_be_selected_too_and_then_reads_as_the_same_invite() {
    let mut player = Player::new();
    on_the_internet(&mut player).effects();
    let commands = player.press(&[Char('C')]).commands();
    let [TerminalCommand::Copy(message), TerminalCommand::Mouse(false)] = &commands[..] else {
        panic!("{commands:?}")
    };
    let invite: Invite = message.parse().unwrap();
    assert_eq!((invite.server.iter().len(), player.screen().parse()), (3, Ok(invite)));
    assert_eq!(player.press(&[Enter]).commands(), [TerminalCommand::Mouse(true)]);
    const LINE: &str = "ssh -p 7733 K7Q2MX@203.0.113.9";
    assert_eq!(player.click(LINE).commands()[0], TerminalCommand::Copy(LINE.into()));
}

#[test]
fn the_longest_host_name_is_shown_whole() {
    let host = "z".repeat(253);
    let mut player = Player::new();
    player.join(&format!("{host}/K7Q2MX"));
    player.receive(ServerMessage::Room(room("battleship", &["ada", ""])));
    let shown = player.screen().replace([' ', '│', '\n'], "");
    assert!(shown.contains(&format!("{host}/K7Q2MX/")), "{shown}");
}

#[test]
fn a_host_in_a_match_is_shown_a_new_address() {
    let mut player = Player::new();
    hosting(&mut player).begin(&room("battleship", &["ada", "grace"]), |_| {});
    reach(&mut player, ReachStatus::new("10.0.0.9".parse().unwrap())).sees("10.0.0.9/K7Q2MX/");
    player.press(&[Esc]).click("Copy the invite").sees("ironwake join 10.0.0.9/K7Q2MX/");
}

#[test]
fn the_seats_stay_in_sight_beside_the_chat_and_a_large_window_shows_every_row() {
    let mut player = Player::new();
    on_the_internet(&mut player).press(&[Char('t')]).sees("Chat").sees("Empty seat");
    player.resize(170, 50).sees("private");
}

#[test]
fn the_host_answers_a_request_to_join() {
    for (key, admit) in [('y', true), ('N', false)] {
        let mut player = Player::new();
        asked(&mut player).sees("grace, at 192.168.1.7, asks to join").effects();
        let answer = ClientMessage::AnswerJoinRequest { id: 4, admit };
        assert_eq!(player.press(&[Char(key)]).sent(), [answer]);
    }
}

#[test]
fn a_nearby_room_is_asked_for_without_trusting_its_announcement() {
    let mut player = Player::new();
    assert!(matches!(browsing(&mut player).effects()[..], [Effect::Browse(true)]));
    assert!(!player.screen().contains("mary"));
    let effects = player.press(&[Down, Enter]).effects();
    let [Effect::Connect(request), Effect::Browse(false)] = &effects[..] else {
        panic!("{effects:?}")
    };
    let server = ServerChoice::remote("192.168.1.7:9000".parse().unwrap());
    assert_eq!(*request, ConnectRequest { server, target: Target::AskToJoin });
    let cause = Goodbye { kind: GoodbyeKind::Asked, reason: "".into() }.into();
    player.link(LinkEvent::Down { cause, attempt: 1, retry_in: Duration::ZERO });
    assert!(!player.sees("Waiting for the host").screen().to_lowercase().contains("reconnecting"));
    player.refuse_login(GoodbyeKind::Barred, "Not today.").sees("Not today.").sees("attic");
}

#[test]
fn the_setting_stops_the_search() {
    let mut player = Player::new();
    player.event(Event::Preferences(Ok(Preferences { nearby: false, ..Preferences::default() })));
    assert!(player.click("Join a game").effects().is_empty());
}

#[test]
fn an_invite_that_is_pasted_as_keystrokes_joins() {
    for invite in ["192.168.1.20/K7Q2MX", "quay.example/K7Q2MX", "jk.example/QQQQQQ"] {
        let mut player = Player::new();
        for letter in invite.chars() {
            player.press(&[Char(letter)]).wait(Duration::from_millis(10));
        }
        let wanted = ConnectRequest::join(invite.parse().unwrap());
        let effects = player.wait(Duration::from_secs(1)).press(&[Enter]).effects();
        assert!(effects.iter().all(|it| !matches!(it, Effect::Terminal(_))), "{effects:?}");
        assert!(effects.iter().any(|it| matches!(it, Effect::Connect(it) if *it == wanted)));
    }
    let mut player = Player::new();
    let wait = player.press(&[Char('q')]).idle_for().unwrap();
    assert_eq!(player.wait(wait).commands(), [TerminalCommand::Quit]);
}
