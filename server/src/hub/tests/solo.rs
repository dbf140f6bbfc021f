//! Rooms of one seat.

use super::*;

fn solo(map: u32) -> Settings {
    let game = &games::find("island").unwrap().info;
    Settings::solo(game).on_map(game, Some(map))
}

#[test]
fn a_solo_game_restarts_unrated_in_its_own_room_even_at_the_limit() {
    let mut hub = TestHub::with(|config| config.limits.rooms_per_identity = 1);
    let (ada, code) = hub.host("ada", "island", &[("players", "1")]);
    hub.send(ada, ClientMessage::Restart(solo(1)));
    hub.send(ada, ClientMessage::Resign);
    hub.send(ada, ClientMessage::Restart(solo(2)));
    hub.crash(MINUTE);

    let ada = hub.join("ada", code);
    let room = hub.room(ada);
    assert_eq!((room.phase, room.matches, room.settings), (Phase::Playing, 3, solo(2)));
    assert!(room.rating_changes.is_empty());
    assert_eq!(hub.welcome(ada).seated.len(), 1);
}

#[test]
fn a_race_cannot_be_restarted_and_a_challenge_cannot_be_solo() {
    let (mut hub, ada, ..) = duel("island", &[]);
    assert!(hub.refusal(ada, ClientMessage::Restart(solo(1))).contains("Only a solo game"));

    let (mary, _) = (hub.enter_lobby("mary"), hub.enter_lobby("yi"));
    let challenge =
        ClientMessage::Challenge { to: "yi".into(), game: "island".into(), settings: solo(1) };
    assert!(hub.refusal(mary, challenge).contains("seats"));
}
