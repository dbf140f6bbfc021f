//! The bytes of every message. If a released one changes, so must the protocol version.
//!
//! `games/conformance/wire.rs` does the same for what the games put inside them.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::net::Ipv6Addr;

use data_encoding::HEXLOWER;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::archive::{Answer, MatchNumber, PastMatch, Query};
use super::*;
use crate::game::{
    Change, Departure, EncodedView, Ending, Level, Outcome, Settings, Step, Verdict,
};
use crate::replay::Replay;
use crate::round::{
    Activity, Clock, MatchMessage, Record, SeatStatus, Snapshot, Status, Submission, Update,
};
use crate::{Payload, Seat, Viewer};

fn code() -> Code {
    "K7Q2MX".parse().unwrap()
}

fn settings() -> Settings {
    Payload::encode(&[("k", "v")][..]).decode().unwrap()
}

fn submission() -> Submission {
    Submission { round: 300, orders: Some(Payload(vec![7])), ready: true }
}

fn summary(phase: Phase) -> RoomSummary {
    let players = vec!["a".into()];
    let own = OwnSeat { turn: Turn::Theirs, opponents: vec!["b".into()], left_secs: Some(9) };
    let own = (phase == Phase::Playing).then_some(own);
    RoomSummary { code: code(), game: "g".into(), settings: settings(), players, phase, own }
}

const RATING: Rating = Rating { points: 1500, provisional: true };

fn leaderboard() -> Leaderboard {
    let ranked =
        Ranked { place: 11, name: "a".into(), bot: true, rating: RATING, matches: 3, wins: 2 };
    let rows = vec![ranked.clone()];
    Leaderboard { game: "g".into(), page: 1, players: 11, rows, you: Some(ranked) }
}

fn standings(period: Period) -> ServerMessage {
    let scorer = Scorer { place: 11, name: "a".into(), bot: true, points: 300, games: 3, wins: 2 };
    let (rows, you) = (vec![scorer.clone()], Some(scorer));
    let board = Standings { game: "g".into(), period, page: 1, players: 11, rows, you };
    ServerMessage::Standings(board)
}

fn status(clock: Clock) -> Status {
    let activities = [Activity::Planning, Activity::Ready, Activity::Waiting, Activity::Out];
    let seat =
        |activity| SeatStatus { activity, held_secs: (activity == Activity::Ready).then_some(9) };
    Status { round: 2, clock, seats: activities.map(seat).to_vec() }
}

fn update(ending: Ending) -> ServerMessage {
    let verdicts = vec![Verdict::Win, Verdict::Loss, Verdict::Draw];
    let outcome = Some(Outcome { verdicts, scores: None, ending });
    let change = Change { delta: Payload(vec![1]), events: Payload(vec![2]) };
    ServerMessage::Match(MatchMessage::Update(Update {
        change,
        status: status(Clock::Off),
        outcome,
    }))
}

fn answers() -> [Answer; 3] {
    let (number, you, names) = (MatchNumber(7), Some(Seat(0)), vec!["a".into()]);
    let scores = Some(vec![crate::game::Score { points: 21, tiebreaks: vec![900, 4] }]);
    let outcome = Outcome { verdicts: vec![Verdict::Win], scores, ending: Ending::Played };
    let join = Step::Join { seat: Seat(1), name: "b".into() };
    let (start, steps) = (Payload(vec![5]), vec![join, Step::Abandon, Step::Draw]);
    let record = Record { game: "g".into(), rules_version: 1, settings: settings(), start, steps };
    let part = Replay { record, names: names.clone(), outcome: outcome.clone(), ended_at: 4 };
    let past = PastMatch { number, game: "g".into(), names, you, outcome, age_secs: 9 };
    [
        Answer::History { matches: vec![past], more: true },
        Answer::Replay { of: number, you, part: Box::new(part), more: false },
        Answer::Refused("r".into()),
    ]
}

fn people() -> Vec<Person> {
    let at_a_game = [Doing::Queued, Doing::Seated, Doing::Playing, Doing::Watching];
    let doings =
        [Doing::Arriving, Doing::Idle].into_iter().chain(at_a_game.map(|it| it("g".into())));
    doings.map(|doing| Person { name: "a".into(), bot: true, doing }).collect()
}

fn social() -> impl Iterator<Item = ServerMessage> {
    use ChallengeEnd::{Accepted, Declined, Expired, Left, Withdrawn};
    let line = |audience| ChatLine { from: "a".into(), audience, text: "s".into() };
    let (id, from, to, game) = (ChallengeId(8), "a".into(), "b".into(), "g".into());
    let messages = [
        ServerMessage::Chat(vec![line(Audience::Room), line(Audience::Spectators)]),
        ServerMessage::Backlog(vec![line(Audience::Lobby)]),
        ServerMessage::Recap(Recap {
            views: vec![EncodedView { view: Payload(vec![1]), events: Payload(vec![2]) }],
            chat: vec![line(Audience::Room)],
            unread: 1,
        }),
        ServerMessage::Unsaid { text: "s".into(), reason: "r".into() },
        ServerMessage::Challenge(Challenge { id, from, to, game, settings: settings() }),
    ];
    let ends = [Accepted, Declined, Withdrawn, Expired, Left];
    messages.into_iter().chain(ends.map(|end| ServerMessage::ChallengeEnded { id, end }))
}

fn to_server() -> Vec<ClientMessage> {
    let (name, password) = ("a".to_owned(), Some("p".to_owned()));
    let mut messages = vec![
        ClientMessage::Hello(Box::new(Hello {
            secret: Secret([5; 32]),
            invite: Some(code()),
            games: vec!["g".into()],
            name,
            name_chosen: true,
            password,
            bot: true,
            referral: Some(Referral {
                credential: Credential([6; 32]),
                visitor: [192, 0, 2, 1].into(),
            }),
            intent: Intent::Register,
            device: "d".into(),
            link: "K7Q2MX9F3A".parse().ok(),
        })),
        ClientMessage::Ping,
        ClientMessage::EnterLobby,
        ClientMessage::Queue { game: "g".into() },
        ClientMessage::CreateRoom {
            game: "g".into(),
            settings: settings(),
            public: true,
            computers: None,
        },
        ClientMessage::JoinRoom(code()),
        ClientMessage::Configure { settings: settings(), public: false },
        ClientMessage::Orders(submission()),
        ClientMessage::ProbeReply,
        ClientMessage::Claim,
        ClientMessage::AnswerJoinRequest { id: 3, admit: true },
        ClientMessage::Resign,
        ClientMessage::Rematch,
        ClientMessage::Watch(code()),
        ClientMessage::Leaderboard { game: "g".into(), page: 1 },
        ClientMessage::Archive(Query::History { before: Some(MatchNumber(7)) }),
        ClientMessage::Archive(Query::Replay { of: Some(MatchNumber(7)), from: 3 }),
        ClientMessage::Say("s".into()),
        ClientMessage::Challenge { to: "b".into(), game: "g".into(), settings: settings() },
        ClientMessage::Accept(ChallengeId(8)),
        ClientMessage::CallOff(ChallengeId(8)),
        ClientMessage::Restart(settings()),
        ClientMessage::Propose(Proposal::Draw),
        ClientMessage::Reject(Proposal::Pause),
        ClientMessage::PlayNext { game: "g".into(), settings: settings() },
        ClientMessage::GiveUpSeat(code()),
        ClientMessage::Devices(DeviceRequest::Remove(DeviceId(5))),
        ClientMessage::Standings { game: "g".into(), period: Period::AllTime, page: 1 },
    ];
    messages.extend(
        Level::ALL.map(|level| ClientMessage::SeatComputer { seat: Seat(4), level: Some(level) }),
    );
    let referral =
        Referral { credential: Credential([6; 32]), visitor: Ipv6Addr::LOCALHOST.into() };
    let logins = [
        (Intent::Enter, None),
        (Intent::AskToJoin, None),
        (Intent::Follow, None),
        (Intent::Return, Some(referral)),
    ];
    messages.extend(logins.map(|(intent, referral)| {
        let hello = Hello::new(Secret([5; 32]), "a");
        ClientMessage::Hello(Box::new(Hello { referral, intent, games: Vec::new(), ..hello }))
    }));
    messages
}

fn to_client() -> Vec<ServerMessage> {
    let mut proposals = Proposals::default();
    proposals.agreed_mut(Proposal::Draw).push(Seat(2));
    proposals.next = Some(NextMatch { by: Seat(2), game: "g".into(), settings: settings() });
    let device = Device { id: DeviceId(5), kind: "d".into(), idle_secs: Some(9) };
    let mut messages = vec![
        ServerMessage::Devices(Devices { list: vec![device], code: "K7Q2MX9F3A".parse().ok() }),
        ServerMessage::Welcome(Welcome {
            name: "a".into(),
            notices: vec!["n".into()],
            advertised: "h:1,i".parse().ok(),
            admitted_to: Some(code()),
            web: Some(super::Web::Proxy("u".into())),
            interface: None,
            seated: vec![summary(Phase::Playing)],
            arena: Some(Arena { code: code(), game: "g".into() }),
        }),
        ServerMessage::Boards(super::Boards { ratings: Vec::new(), points: Vec::new() }),
        ServerMessage::Pong,
        ServerMessage::Lobby(Lobby {
            online: 3,
            people: people(),
            games: vec![GameCount { game: "g".into(), queued: 1, playing: 2 }],
            rooms: vec![summary(Phase::Waiting)],
            live: vec![LiveMatch { room: summary(Phase::Playing), rated: true, spectators: 4 }],
            arena: Some(LiveMatch { room: summary(Phase::Waiting), rated: false, spectators: 1 }),
        }),
        ServerMessage::Seated(vec![summary(Phase::Finished)]),
        ServerMessage::Queued { game: "g".into(), rating: RATING },
        ServerMessage::RoomClosed(code()),
        ServerMessage::Leaderboard(leaderboard()),
        ServerMessage::Room(Room {
            code: code(),
            game: "g".into(),
            settings: settings(),
            public: true,
            seats: vec![
                Occupant::Empty,
                Occupant::Computer { name: "c".into(), level: Level::Hard },
                Occupant::Player { name: "a".into(), here: true, rematch: false, bot: true },
                Occupant::Gone { name: "b".into() },
                Occupant::Challenged { name: "d".into() },
            ],
            you: Some(Seat(2)),
            host: None,
            phase: Phase::Playing,
            matches: 6,
            spectators: 4,
            rating_changes: vec![RatingChange { before: RATING, after: Some(RATING) }],
            score: Score { wins: vec![0, 1, 3, 0], draws: 2 },
            proposals,
        }),
        ServerMessage::Match(MatchMessage::Status(status(Clock::Running { left_ms: 1000 }))),
        ServerMessage::Match(MatchMessage::Accepted(status(Clock::Paused { left_ms: 1 }))),
        ServerMessage::Match(MatchMessage::Refused { round: 2, reason: "r".into() }),
        ServerMessage::Match(MatchMessage::Probe),
        update(Ending::Played),
        update(Ending::Abandoned),
        update(Ending::Agreed),
        ServerMessage::Refused("r".into()),
        ServerMessage::Announcement("s".into()),
        ServerMessage::Advertised("h:1,i".parse().ok()),
        ServerMessage::JoinRequests(vec![JoinRequest {
            id: 3,
            name: "a".into(),
            address: [10, 0, 0, 2].into(),
        }]),
    ];
    messages.extend([Viewer::Seat(Seat(1)), Viewer::Spectator].map(|viewer| {
        ServerMessage::Match(MatchMessage::Snapshot(Snapshot {
            viewer,
            encoded: EncodedView { view: Payload(vec![1]), events: Payload(vec![2]) },
            status: status(Clock::Off),
            submitted: Some(submission()),
            played: 2,
            outcome: None,
        }))
    }));
    messages.extend(social());
    let departures = [Departure::Resigned, Departure::StayedAway, Departure::MissedRounds];
    messages.extend(departures.map(|why| update(Ending::Left { seats: vec![Seat(1)], why })));
    let kinds = [
        GoodbyeKind::Retry,
        GoodbyeKind::Name,
        GoodbyeKind::Password,
        GoodbyeKind::Replaced,
        GoodbyeKind::Barred,
        GoodbyeKind::Unknown,
        GoodbyeKind::Registered,
        GoodbyeKind::Invite,
        GoodbyeKind::Asked,
        GoodbyeKind::Link,
        GoodbyeKind::LookedUp(Standing::Seated { is_address_shared: true }),
    ];
    messages.extend(kinds.map(|kind| ServerMessage::Goodbye(Goodbye { kind, reason: "r".into() })));
    messages.extend(answers().map(ServerMessage::Archive));
    messages.extend([Period::Today, Period::AllTime].map(standings));
    messages
}

/// Each message's frame on a line. Checks that it reads back, and that no variant of `T` is left out.
fn frames<T: Serialize + DeserializeOwned + PartialEq + Debug>(messages: &[T]) -> String {
    let tags: BTreeSet<u8> = messages.iter().map(|message| Payload::encode(message).0[0]).collect();
    let next_tag = u8::try_from(tags.len()).unwrap();
    let unknown = postcard::from_bytes::<T>(&[next_tag]).unwrap_err();
    assert_eq!(unknown, postcard::Error::SerdeDeCustom, "variant {next_tag} has no sample");
    let line = |message: &T| {
        let mut written = Vec::new();
        frame::append(&mut written, message);
        let mut decoder = frame::Decoder::new(frame::TO_SERVER_LIMIT);
        decoder.push(&written);
        assert_eq!(decoder.poll::<T>().unwrap().as_ref(), Some(message));
        HEXLOWER.encode(&written) + "\n"
    };
    messages.iter().map(line).collect()
}

#[test]
fn a_client_of_the_first_release_is_told_to_update() {
    let released = Preamble::from_bytes(*b"IRONWAKE\0\x01\0\x01").unwrap();
    let refusal = Preamble::agree(released, Preamble::OURS).unwrap_err();
    assert!(refusal.to_string().ends_with("update this client."), "{refusal}");
}

#[test]
fn messages_keep_their_bytes() {
    insta::assert_snapshot!("to_server", frames(&to_server()));
    insta::assert_snapshot!("to_client", frames(&to_client()));
}
