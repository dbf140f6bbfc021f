//! Who gets a seat in the arena, and who keeps one.

use ironwake_shared::games::magellan::{Life, Point};

use super::*;

#[test]
fn a_newcomer_is_named_before_their_agent_appears_and_delays_no_tick() {
    let (mut hub, [ada]) = arena("magellan", ["ada"]);
    hub.wait(TICK * 2 + TICK / 2);
    let (heard, deadline) = (hub.inbox(ada).len(), hub.rooms().deadline());
    let grace = hub.enter("grace");
    let [ServerMessage::Room(room), ServerMessage::Match(MatchMessage::Update(_)), ..] =
        &hub.inbox(ada)[heard..]
    else {
        panic!("{:?}", &hub.inbox(ada)[heard..]);
    };
    assert_eq!(room.seats.len(), 2);
    assert_eq!(hub.rooms().deadline(), deadline);
    assert_eq!(hub.view(grace).field, hub.view(ada).field);
}

#[test]
fn an_agent_carries_on_without_its_player_who_finds_it_again() {
    let (mut hub, [ada, _]) = arena("magellan", ["ada", "grace"]);
    let start = hub.view(ada).own.unwrap().position;
    let dest = Point::new(start.x + 3.0, start.y);
    hub.act(ada, &Orders { save: vec![7], ..Orders::heading_for(dest) });
    hub.disconnect(ada);
    hub.wait(MINUTE);
    let ada = hub.enter("ada");
    let view = hub.view(ada);
    assert_eq!((view.seat, view.own.unwrap().position), (Some(Seat(0)), dest));
    assert_eq!(view.saved.bytes()[0], 7);
}

#[test]
fn a_seventeenth_is_refused_until_somebody_has_left_or_long_been_away() {
    let mut hub = TestHub::with_arena("magellan");
    let crowd = Vec::from_iter((0..16).map(|number| hub.enter(&format!("sailor{number}"))));
    let (ada, grace) = (hub.connect("ada"), hub.connect("grace"));
    assert!(hub.refusal(ada, quick()).starts_with("The arena is full, with 16 players"));

    hub.act(crowd[3], &Orders { save: vec![7], ..Orders::default() });
    hub.disconnect(crowd[3]);
    hub.send(crowd[9], ClientMessage::EnterLobby);
    hub.send(ada, quick());
    assert_eq!(hub.room(ada).you, Some(Seat(9)));
    hub.wait(SECOND * 29);
    hub.refusal(grace, quick());
    hub.wait(SECOND);
    hub.send(grace, quick());
    let view = hub.view(grace);
    assert_eq!((view.seat, view.saved.bytes()), (Some(Seat(3)), [0; 100]));
    assert_eq!(hub.names(crowd[0])[3], "grace");
    hub.refusal(crowd[9], quick());
}

#[test]
fn orders_of_a_seats_earlier_holder_do_not_come_back_after_a_crash() {
    let (mut hub, [_, grace]) = arena("magellan,players=2", ["ada", "grace"]);
    let orders = Some(Payload::encode(&Orders { save: vec![7], ..Orders::default() }));
    hub.send(grace, ready(1, orders));
    hub.send(grace, ClientMessage::Resign);
    hub.enter("mary");
    hub.crash(SECOND);
    let mary = hub.enter("mary");
    hub.wait(TICK);
    assert_eq!(hub.view(mary).saved.bytes(), [0; 100]);
}

#[test]
fn whoever_resigns_is_left_watching_and_may_join_again() {
    let (mut hub, [ada, _]) = arena("magellan", ["ada", "grace"]);
    hub.send(ada, ClientMessage::Resign);
    hub.wait(TICK);
    let view = hub.view(ada);
    assert_eq!((hub.room(ada).you, view.tick), (None, 1));
    assert_eq!(view.field.unwrap().agents[0].life, Life::Gone);
    hub.send(ada, quick());
    assert_eq!(hub.view(ada).own.unwrap().life, Life::Alive);
}

#[test]
fn a_spectator_of_an_empty_arena_sees_the_game_that_begins() {
    let mut hub = TestHub::with_arena("magellan");
    let eve = hub.watch("eve", hub.arena_code());
    assert_eq!(hub.room(eve).phase, Phase::Waiting);
    hub.enter("ada");
    hub.wait(TICK);
    assert_eq!((hub.names(eve), hub.view(eve).tick), (vec!["ada".to_owned()], 1));
}
