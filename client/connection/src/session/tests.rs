use std::time::Duration;

use ironwake_shared::game::{EncodedView, Level, Settings};
use ironwake_shared::protocol::{Code, Fingerprint, Occupant, Phase, Rating};
use ironwake_shared::round::{Activity, Clock, SeatStatus, Snapshot, Status, Submission};
use ironwake_shared::{Seat, games};

use super::*;
use crate::link::LinkError;

fn code(number: usize) -> Code {
    format!("{number:06}").parse().unwrap()
}

fn settings() -> Settings {
    Settings::new(&games::ALL[0].info)
}

fn summary(number: usize) -> RoomSummary {
    let (code, phase) = (code(number), Phase::Playing);
    RoomSummary {
        code,
        game: "game".into(),
        settings: settings(),
        players: Vec::new(),
        phase,
        own: None,
    }
}

fn up(seated: Vec<RoomSummary>) -> LinkEvent {
    let welcome = Welcome { name: "ada".into(), seated, ..Welcome::default() };
    LinkEvent::Up(ServerInfo { welcome, key: Fingerprint([0; 32]), address: None, ssh: None })
}

fn down() -> LinkEvent {
    LinkEvent::Down { cause: LinkError::Lost, attempt: 1, retry_in: Duration::ZERO }
}

fn room(matches: u32) -> LinkEvent {
    LinkEvent::Message(ServerMessage::Room(Room {
        spectators: 0,
        proposals: Default::default(),
        rating_changes: Vec::new(),
        score: Default::default(),
        code: code(1),
        game: "game".into(),
        settings: settings(),
        public: false,
        seats: vec![Occupant::Empty; 2],
        you: Some(Seat(0)),
        host: None,
        phase: Phase::Playing,
        matches,
    }))
}

fn new_room(computers: Option<Level>, reuse: Reuse) -> NewRoom {
    NewRoom { game: "game".into(), settings: settings(), public: false, computers, reuse }
}

fn status(round: u32) -> Status {
    let seat = SeatStatus { activity: Activity::Planning, held_secs: None };
    Status { round, clock: Clock::Off, seats: vec![seat; 2] }
}

fn message(message: MatchMessage) -> LinkEvent {
    LinkEvent::Message(ServerMessage::Match(message))
}

fn snapshot(round: u32, submitted: Option<Submission>) -> LinkEvent {
    let encoded = EncodedView { view: Payload::default(), events: Payload::default() };
    let (viewer, status) = (Seat(0).into(), status(round));
    let snapshot = Snapshot { viewer, encoded, status, submitted, played: 0, outcome: None };
    message(MatchMessage::Snapshot(snapshot))
}

fn orders(mark: u8) -> Submission {
    Submission { round: 3, orders: Some(Payload(vec![mark])), ready: true }
}

/// What the session sends once it has taken in `events`.
fn feed(session: &mut Session, events: impl IntoIterator<Item = LinkEvent>) -> Vec<ClientMessage> {
    events.into_iter().for_each(|event| drop(session.handle(event, Instant::now())));
    std::iter::from_fn(|| session.poll_send()).collect()
}

/// A session in round 3 whose orders have had no answer.
fn committed() -> Session {
    let mut session = Session::new(Target::Room(code(1)));
    feed(&mut session, [up(vec![]), room(1), snapshot(3, None)]);
    assert!(session.submit(orders(1).orders, true));
    assert_eq!(feed(&mut session, []), [ClientMessage::Orders(orders(1))]);
    session
}

#[test]
fn unanswered_orders_are_sent_again_only_into_their_own_match_and_round() {
    for (matches, round, stored, again) in [
        (1, 3, None, true),
        (1, 3, Some(orders(9)), true),
        (1, 3, Some(orders(1)), false),
        (1, 4, None, false),
        (2, 3, None, false),
    ] {
        let mut session = committed();
        assert_eq!(feed(&mut session, [down(), up(vec![])]), [ClientMessage::JoinRoom(code(1))]);
        let sent = feed(&mut session, [room(matches), snapshot(round, stored)]);
        assert_eq!(sent, Vec::from_iter(again.then(|| ClientMessage::Orders(orders(1)))));
    }
}

#[test]
fn during_a_break_the_latest_orders_wait_and_requests_are_declined() {
    let mut session = committed();
    feed(&mut session, [down()]);
    assert!(session.submit(orders(2).orders, true));
    assert!(!session.request(ClientMessage::Resign));
    let sent = feed(&mut session, [up(vec![]), room(1), snapshot(3, None)]);
    assert_eq!(sent, [ClientMessage::JoinRoom(code(1)), ClientMessage::Orders(orders(2))]);
}

#[test]
fn orders_show_at_once_and_only_their_own_refusal_takes_them_back() {
    let mut session = committed();
    let refused = |round| message(MatchMessage::Refused { round, reason: "No.".into() });
    feed(&mut session, [message(MatchMessage::Status(status(3))), refused(2)]);
    assert_eq!(session.match_state().unwrap().activity(), Activity::Ready);
    feed(&mut session, [refused(3)]);
    let match_state = session.match_state().unwrap();
    assert_eq!((match_state.activity(), match_state.submitted()), (Activity::Planning, None));
}

#[test]
fn a_room_that_is_gone_strands_the_player_but_a_wrong_code_does_not() {
    let refusal = LinkEvent::Message(ServerMessage::Refused("Gone.".into()));
    let refuse = |session: &mut Session| session.handle(refusal.clone(), Instant::now());
    let mut session = committed();
    session.set_target(Target::Room(code(2)));
    assert_eq!(refuse(&mut session), Some(SessionEvent::Refused("Gone.".into())));
    assert_eq!(feed(&mut session, [down(), up(vec![])]), [ClientMessage::JoinRoom(code(1))]);
    assert_eq!(refuse(&mut session), Some(SessionEvent::Unreachable("Gone.".into())));
    assert!(session.room().is_none());
}

#[test]
fn a_queue_is_rejoined_unless_it_found_an_opponent_during_the_break() {
    let mut session = Session::new(Target::Lobby);
    feed(&mut session, [up(vec![summary(1)])]);
    session.set_target(Target::Queue("game".into()));
    let rating = Rating { points: 1500, provisional: true };
    feed(&mut session, [LinkEvent::Message(ServerMessage::Queued { game: "game".into(), rating })]);
    let sent = feed(&mut session, [down(), up(vec![summary(1)])]);
    assert_eq!(sent, [ClientMessage::Queue { game: "game".into() }]);
    let sent = feed(&mut session, [down(), up(vec![summary(2), summary(1)])]);
    assert_eq!(sent, [ClientMessage::JoinRoom(code(2))]);
}

#[test]
fn a_match_against_people_is_never_given_up_to_make_room() {
    let given_up = |computers, seats: usize| {
        let seated: Vec<_> = (1..=seats).map(summary).collect();
        let replaced = new_room(computers, Reuse::Replace).replaces(&seated);
        Vec::from_iter(replaced.iter().map(|room| room.code))
    };
    assert_eq!(given_up(None, 8), []);
    assert_eq!(given_up(Some(Level::Easy), 1), [code(1)]);
}

#[test]
fn a_room_whose_opening_went_unanswered_is_not_opened_twice() {
    let new_room = new_room(Some(Level::Easy), Reuse::Never);
    for (seated, next) in [
        (vec![summary(1)], new_room.request()),
        (vec![summary(1), summary(2)], ClientMessage::JoinRoom(code(2))),
    ] {
        let mut session = Session::new(Target::Open(new_room.clone()));
        assert_eq!(feed(&mut session, [up(vec![summary(1)])]), [new_room.request()]);
        assert_eq!(feed(&mut session, [down(), up(seated)]), [next]);
    }
}
