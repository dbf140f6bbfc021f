//! A panic in one match.

use ironwake_shared::protocol::Code;

use super::*;

fn panic_in(harbour: &mut Harbour, code: Code) {
    assert_eq!(harbour.hub.in_room(code, |_, _| panic!("a fault in the rules")), None::<()>);
    harbour.wait(SECOND);
}

#[test]
fn a_panic_stops_its_own_match_only_and_leaves_it_in_the_store() {
    let mut harbour = Harbour::new();
    let (ada, _, faulty) = harbour.duel("mothership", &[]);
    let (mary, sound) = harbour.host("mary", "mothership", &[]);
    let emmy = harbour.join("emmy", sound);
    panic_in(&mut harbour, faulty);
    assert!(harbour.inbox(ada).contains(&ServerMessage::RoomClosed(faulty)));
    assert!(harbour.refusal(ada, ClientMessage::JoinRoom(faulty)).contains("no room"));
    assert_eq!(harbour.hub.census().lobby.games.iter().map(|it| it.playing).sum::<u32>(), 1);
    [mary, emmy].into_iter().for_each(|client| harbour.pass(client, 1));
    assert_eq!(harbour.look(mary).status.round, 2);

    harbour.wait(2 * MINUTE);
    harbour.restart(SECOND);
    let ada = harbour.join("ada", faulty);
    assert_eq!(harbour.room(ada).phase, Phase::Playing);
}

#[test]
fn an_arena_that_panics_is_replaced() {
    let mut harbour = Harbour::with(|config| config.arena = Some("magellan".parse().unwrap()));
    let faulty = harbour.hub.arena.unwrap();
    let ada = harbour.join("ada", faulty);
    panic_in(&mut harbour, faulty);
    harbour.send(ada, ClientMessage::Queue { game: "magellan".into() });
    assert_ne!(harbour.room(ada).code, faulty);
    harbour.crash(SECOND);
    assert_eq!((harbour.hub.arena, harbour.hub.rooms.len()), (Some(harbour.room(ada).code), 1));
}

#[test]
fn a_room_that_panics_as_it_is_loaded_is_left_out() {
    let mut harbour = Harbour::new();
    harbour.hub.take_up(None, |_| panic!("a fault in the rules"));
    harbour.duel("battleship", &[]);
    assert_eq!(harbour.hub.rooms.len(), 1);
}
