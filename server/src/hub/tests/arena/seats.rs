//! Who gets a seat in the arena, and who keeps one.

use ironwake_shared::games::magellan::{Life, Point};

use super::*;

#[test]
fn a_newcomer_is_named_before_their_agent_appears_and_delays_no_tick() {
    let mut harbour = arena("magellan");
    let ada = harbour.enter("ada");
    harbour.wait(TICK * 2 + TICK / 2);
    let (heard, deadline) = (harbour.inbox(ada).len(), harbour.hub.rooms.deadline());
    let grace = harbour.enter("grace");
    let [ServerMessage::Room(room), ServerMessage::Match(MatchMessage::Update(_)), ..] =
        &harbour.inbox(ada)[heard..]
    else {
        panic!("{:?}", &harbour.inbox(ada)[heard..]);
    };
    assert_eq!(room.seats.len(), 2);
    assert_eq!(harbour.hub.rooms.deadline(), deadline);
    assert_eq!(harbour.view(grace).field, harbour.view(ada).field);
}

#[test]
fn an_agent_carries_on_without_its_player_who_finds_it_again() {
    let mut harbour = arena("magellan");
    let (ada, _) = (harbour.enter("ada"), harbour.enter("grace"));
    let start = harbour.view(ada).own.unwrap().position;
    let dest = Point::new(start.x + 3.0, start.y);
    harbour.act(ada, &Orders { save: vec![7], ..Orders::heading_for(dest) });
    harbour.drop_link(ada);
    harbour.wait(MINUTE);
    let ada = harbour.enter("ada");
    let view = harbour.view(ada);
    assert_eq!((view.seat, view.own.unwrap().position), (Some(Seat(0)), dest));
    assert_eq!(view.saved.bytes()[0], 7);
}

#[test]
fn a_seventeenth_is_refused_until_somebody_has_left_or_long_been_away() {
    let mut harbour = arena("magellan");
    let crowd = Vec::from_iter((0..16).map(|number| harbour.enter(&format!("sailor{number}"))));
    let (ada, grace) = (harbour.connect("ada"), harbour.connect("grace"));
    assert!(harbour.refusal(ada, quick()).starts_with("The arena is full, with 16 players"));

    harbour.act(crowd[3], &Orders { save: vec![7], ..Orders::default() });
    harbour.drop_link(crowd[3]);
    harbour.send(crowd[9], ClientMessage::EnterLobby);
    harbour.send(ada, quick());
    assert_eq!(harbour.room(ada).you, Some(Seat(9)));
    harbour.wait(SECOND * 29);
    harbour.refusal(grace, quick());
    harbour.wait(SECOND);
    harbour.send(grace, quick());
    let view = harbour.view(grace);
    assert_eq!((view.seat, view.saved.bytes()), (Some(Seat(3)), [0; 100]));
    assert_eq!(harbour.names(crowd[0])[3], "grace");
    harbour.refusal(crowd[9], quick());
}

#[test]
fn orders_of_a_seats_earlier_holder_do_not_come_back_after_a_crash() {
    let mut harbour = arena("magellan,players=2");
    let (_, grace) = (harbour.enter("ada"), harbour.enter("grace"));
    let orders = Some(Payload::encode(&Orders { save: vec![7], ..Orders::default() }));
    harbour.send(grace, ClientMessage::Orders(Submission { round: 1, orders, ready: true }));
    harbour.send(grace, ClientMessage::Resign);
    harbour.enter("mary");
    harbour.crash(SECOND);
    let mary = harbour.enter("mary");
    harbour.wait(TICK);
    assert_eq!(harbour.view(mary).saved.bytes(), [0; 100]);
}

#[test]
fn whoever_resigns_is_left_watching_and_may_join_again() {
    let mut harbour = arena("magellan");
    let (ada, _) = (harbour.enter("ada"), harbour.enter("grace"));
    harbour.send(ada, ClientMessage::Resign);
    harbour.wait(TICK);
    let view = harbour.view(ada);
    assert_eq!((harbour.room(ada).you, view.tick), (None, 1));
    assert_eq!(view.field.unwrap().agents[0].life, Life::Gone);
    harbour.send(ada, quick());
    assert_eq!(harbour.view(ada).own.unwrap().life, Life::Alive);
}

#[test]
fn a_spectator_of_an_empty_arena_sees_the_game_that_begins() {
    let mut harbour = arena("magellan");
    let eve = harbour.connect("eve");
    harbour.send(eve, ClientMessage::Watch(harbour.arena_code()));
    assert_eq!(harbour.room(eve).phase, Phase::Waiting);
    harbour.enter("ada");
    harbour.wait(TICK);
    assert_eq!((harbour.names(eve), harbour.view(eve).tick), (vec!["ada".to_owned()], 1));
}
