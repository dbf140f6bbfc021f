//! Rooms, from the invite to the rematch.

use ironwake_shared::game::Verdict;
use ironwake_shared::protocol::Score;

use super::*;

fn configure(players: &str) -> ClientMessage {
    let settings = settings("mothership", &[("players", players)]);
    ClientMessage::Configure { settings, public: false }
}

fn seat_computer(seat: u8) -> ClientMessage {
    ClientMessage::SeatComputer { seat: Seat(seat), level: Some(Level::Easy) }
}

#[test]
fn a_friend_can_still_join_after_half_an_hour() {
    let (mut hub, ada, code) = hosted("battleship", &[]);
    hub.wait(30 * MINUTE);
    hub.take(ada);
    hub.join("grace", code);
    let told = hub.take(ada);
    let [ServerMessage::Room(room), ServerMessage::Match(MatchMessage::Snapshot(_))] = &told[..]
    else {
        panic!("{told:#?}");
    };
    assert_eq!(room.phase, Phase::Playing);
}

#[test]
fn a_match_begins_only_when_its_host_is_back() {
    let (mut hub, ada, code) = hosted("battleship", &[]);
    hub.disconnect(ada);
    let grace = hub.join("grace", code);
    assert_eq!(hub.room(grace).phase, Phase::Waiting);
    hub.join("ada", code);
    assert_eq!(hub.room(grace).phase, Phase::Playing);
}

#[test]
fn a_wrong_or_full_code_is_refused_and_costs_no_seat() {
    let (mut hub, _, _, full) = duel("battleship", &[]);
    let (mary, own) = hub.host("mary", "battleship", &[]);
    assert!(hub.refusal(mary, ClientMessage::JoinRoom(full)).contains("is full"));
    let wrong = ClientMessage::JoinRoom("000000".parse().unwrap());
    assert!(hub.refusal(mary, wrong).starts_with("There is no room 000000"));
    hub.join("emmy", own);
    assert_eq!(hub.room(mary).phase, Phase::Playing);
}

#[test]
fn settings_from_a_client_are_checked_again() {
    let mut hub = TestHub::new();
    let ada = hub.connect("ada");
    let settings = Payload::encode(&[("players", "200")][..]).decode().unwrap();
    let game = "mothership".into();
    let request = ClientMessage::CreateRoom { game, settings, public: true, computers: None };
    let reason = hub.refusal(ada, request);
    assert_eq!(&*reason, "players cannot be \"200\": it takes a number from 2 to 6.");
    let unknown = ClientMessage::Queue { game: "chess".into() };
    assert!(hub.refusal(ada, unknown).starts_with("There is no game \"chess\""));
}

#[test]
fn only_the_host_arranges_the_room_and_never_at_a_players_cost() {
    let (mut hub, ada, code) = hosted("mothership", &[("players", "6")]);
    hub.send(ada, seat_computer(1));
    let grace = hub.join("grace", code);
    hub.join("mary", code);
    assert!(hub.refusal(grace, configure("4")).contains("host"));
    assert!(hub.refusal(ada, configure("2")).contains("3 players"));
    assert!(hub.refusal(ada, seat_computer(2)).contains("not free"));
    assert!(hub.refusal(ada, seat_computer(9)).contains("not free"));

    hub.send(ada, configure("3"));
    let room = hub.room(grace);
    assert_eq!((room.phase, room.you), (Phase::Playing, Some(Seat(1))));
    assert!(hub.refusal(ada, configure("4")).contains("begun"));
}

#[test]
fn the_room_passes_on_when_its_host_leaves_and_closes_when_all_have() {
    let (mut hub, ada, code) = hosted("mothership", &[("players", "3")]);
    let grace = hub.join("grace", code);
    hub.send(ada, ClientMessage::EnterLobby);
    let room = hub.room(grace);
    assert_eq!((room.host, &room.seats[0]), (Some(Seat(1)), &Occupant::Empty));
    hub.send(grace, ClientMessage::EnterLobby);
    assert!(hub.refusal(ada, ClientMessage::JoinRoom(code)).contains("no room"));
}

#[test]
fn computers_fill_seats_and_play_on_after_the_last_person_resigns() {
    let (mut hub, ada, _) = hosted("mothership", &[("players", "3")]);
    hub.send(ada, seat_computer(1));
    hub.send(ada, seat_computer(2));
    assert_eq!(hub.room(ada).seats[2].name(), Some(&"Computer 2".into()));
    assert_eq!(hub.look(ada).status.activity(Seat(1)), Activity::Ready);

    hub.send(ada, ClientMessage::Resign);
    assert_eq!(hub.look(ada).outcome.unwrap().verdict(Seat(0)), Some(Verdict::Loss));
}

#[test]
fn illegal_orders_are_refused_and_change_nothing() {
    let (mut hub, ada, _, _) = duel("battleship", &[]);
    let before = hub.look(ada);
    let reason = hub.refusal(ada, ready(1, Some(Payload(vec![9; 9]))));
    assert_eq!(&*reason, "Those are not Battleship orders.");
    assert_eq!(hub.look(ada), before);
}

#[test]
fn a_rematch_needs_everyone_and_swaps_who_begins() {
    let (mut hub, ada, grace, _) = duel("battleship", &[]);
    assert!(hub.refusal(ada, ClientMessage::Rematch).contains("until the match is over"));
    let mut openings = Vec::new();
    for number in 1..=3 {
        assert_eq!(hub.room(ada).matches, number);
        [ada, grace].into_iter().for_each(|client| hub.pass(client, 1));
        openings.push(hub.look(ada).status.activity(Seat(0)) == Activity::Planning);
        hub.send(grace, ClientMessage::Resign);
        hub.send(ada, ClientMessage::Rematch);
        assert_eq!(hub.room(grace).phase, Phase::Finished);
        hub.send(grace, ClientMessage::Rematch);
    }
    assert_eq!(openings, [openings[0], !openings[0], openings[0]]);
}

#[test]
fn a_rematch_with_someone_who_left_reopens_their_seat() {
    let (mut hub, ada, grace, code) = duel("battleship", &[]);
    hub.send(grace, ClientMessage::Resign);
    hub.send(grace, ClientMessage::EnterLobby);
    assert_eq!(hub.room(ada).seats[1], Occupant::Gone { name: "grace".into() });
    hub.send(ada, ClientMessage::Rematch);
    assert_eq!(hub.room(ada).phase, Phase::Waiting);
    hub.join("mary", code);
    assert_eq!((hub.room(ada).phase, hub.room(ada).matches), (Phase::Playing, 2));
}

#[test]
fn a_seed_repeats_a_match() {
    let opening = |seed| {
        let mut hub = TestHub::with(|config| config.seed = Some(seed));
        let (ada, _, _) = hub.duel("mothership", &[]);
        hub.look(ada).encoded
    };
    assert_eq!(opening(5), opening(5));
    assert_ne!(opening(5), opening(6));
}

#[test]
fn the_score_outlasts_a_crash_but_not_a_change_of_players() {
    let (mut hub, ada, grace, code) = duel("battleship", &[]);
    for loser in [grace, ada] {
        hub.send(loser, ClientMessage::Resign);
        hub.send(ada, ClientMessage::Rematch);
        hub.send(grace, ClientMessage::Rematch);
    }
    hub.send(grace, ClientMessage::Resign);
    hub.crash(MINUTE);
    let (ada, grace) = (hub.join("ada", code), hub.join("grace", code));
    let score = Score { wins: vec![2, 1], draws: 0 };
    assert_eq!(hub.room(grace).score, score);

    hub.send(grace, ClientMessage::EnterLobby);
    assert_eq!(hub.room(ada).score, score, "the end screen keeps it");
    hub.send(ada, ClientMessage::Rematch);
    let mary = hub.join("mary", code);
    assert_eq!(hub.room(mary).score, Score::default());
}
