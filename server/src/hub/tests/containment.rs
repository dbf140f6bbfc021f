//! A panic in one match.

use super::*;
use crate::hub::Hub;
use crate::hub::rooms::Rooms;

fn panic_in(hub: &mut TestHub, code: Code) {
    let Hub { places, cx, .. } = &mut hub.inner;
    assert_eq!(places.update_room(cx, code, |_, _| panic!("a fault in the rules")), None::<()>);
    hub.wait(SECOND);
}

#[test]
fn a_panic_stops_its_own_match_only_and_leaves_it_in_the_store() {
    let (mut hub, ada, _, faulty) = duel("mothership", &[]);
    let (mary, sound) = hub.host("mary", "mothership", &[]);
    let emmy = hub.join("emmy", sound);
    panic_in(&mut hub, faulty);
    assert!(hub.inbox(ada).contains(&ServerMessage::RoomClosed(faulty)));
    assert!(hub.refusal(ada, ClientMessage::JoinRoom(faulty)).contains("no room"));
    assert_eq!(hub.inner.stats().games.iter().map(|it| it.playing).sum::<u32>(), 1);
    [mary, emmy].into_iter().for_each(|client| hub.pass(client, 1));
    assert_eq!(hub.look(mary).status.round, 2);

    hub.wait(2 * MINUTE);
    hub.restart(SECOND);
    let ada = hub.join("ada", faulty);
    assert_eq!(hub.room(ada).phase, Phase::Playing);
}

#[test]
fn an_arena_that_panics_is_replaced() {
    let mut hub = TestHub::with_arena("magellan");
    let faulty = hub.rooms().arena_code().unwrap();
    let ada = hub.join("ada", faulty);
    panic_in(&mut hub, faulty);
    hub.send(ada, ClientMessage::Queue { game: "magellan".into() });
    assert_ne!(hub.room(ada).code, faulty);
    hub.crash(SECOND);
    assert_eq!((hub.rooms().arena_code(), hub.rooms().len()), (Some(hub.room(ada).code), 1));
}

#[test]
fn a_room_that_panics_as_it_is_loaded_is_left_out() {
    let (mut hub, _, _, code) = duel("battleship", &[("clock", "3600")]);
    let saved = hub.store.load().unwrap().rooms;
    let mut rooms = Rooms::new(&mut hub.inner.cx, &hub.config, saved);
    let room = hub.store.rooms(vec![code]).unwrap().remove(0);
    rooms.restore(&mut hub.inner.cx, room, |_, _| panic!("a fault in the rules"));
    assert_eq!(rooms.len(), 0);
    assert_eq!(hub.inner.cx.players.unseated().count(), 2);
}
