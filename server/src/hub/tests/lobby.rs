//! The lobby's list and its queues.

use ironwake_shared::protocol::Doing;

use super::*;

#[test]
fn each_game_has_a_queue_of_its_own() {
    let mut hub = TestHub::new();
    let ada = hub.queue("ada", "battleship");
    let mary = hub.queue("mary", "mothership");
    let grace = hub.queue("grace", "battleship");
    assert_eq!(hub.room(ada).code, hub.room(grace).code);
    assert_eq!(hub.room(ada).phase, Phase::Playing);

    hub.wait(SECOND);
    let counts: Vec<_> = hub.lobby(mary).games.iter().map(|g| (g.queued, g.playing)).collect();
    assert_eq!(counts[..2], [(0, 1), (1, 0)]);
}

#[test]
fn nobody_is_paired_with_a_closed_connection_or_with_themselves() {
    let mut hub = TestHub::new();
    let ghost = hub.queue("ghost", "battleship");
    hub.disconnect(ghost);
    let doubter = hub.queue("doubter", "battleship");
    hub.send(doubter, ClientMessage::EnterLobby);
    hub.queue("ada", "battleship");
    let ada = hub.queue("ada", "battleship");
    hub.send(ada, ClientMessage::Queue { game: "battleship".into() });
    hub.wait(SECOND);
    let battleship = &hub.lobby(ada).games[0];
    assert_eq!((battleship.queued, battleship.playing), (1, 0));
}

#[test]
fn the_list_follows_public_rooms_that_can_be_joined() {
    let mut hub = TestHub::new();
    let mary = hub.enter_lobby("mary");
    hub.host("hermit", "battleship", &[]);
    hub.arrive("ada", create("mothership", &[], true));
    hub.wait(SECOND);
    let listed = hub.lobby(mary).rooms;
    assert_eq!(listed.len(), 1);
    assert_eq!(listed[0].players, ["ada".into()]);

    hub.join("grace", listed[0].code);
    hub.wait(SECOND);
    assert_eq!((hub.lobby(mary).rooms.len(), hub.lobby(mary).online), (0, 4));
}

#[test]
fn a_quiet_lobby_sends_nothing_and_a_busy_one_sends_in_batches() {
    let mut hub = TestHub::new();
    let mary = hub.enter_lobby("mary");
    hub.wait(SECOND);
    hub.take(mary);
    hub.wait(MINUTE);
    assert_eq!(hub.take(mary), []);

    for number in 0..20 {
        hub.connect(&format!("sailor {number}"));
    }
    hub.wait(SECOND);
    assert_eq!(hub.take(mary).len(), 1);
}

#[test]
fn every_count_returns_to_zero_after_players_drop_at_each_stage() {
    let mut hub = TestHub::new();
    let queued = hub.queue("queued", "mothership");
    let (waiting, _) = hub.host("waiting", "battleship", &[]);
    let (paired, stayer) = (hub.queue("a", "battleship"), hub.queue("b", "battleship"));
    let (loser, winner, _) = hub.duel("mothership", &[]);
    hub.send(loser, ClientMessage::Resign);
    hub.send(winner, ClientMessage::Rematch);
    for client in [queued, waiting, paired, loser, winner] {
        hub.disconnect(client);
    }
    for round in 1..=100 {
        hub.pass(stayer, round / 20 + 1);
        hub.wait(3 * SECOND);
    }
    hub.disconnect(stayer);
    hub.wait(5 * MINUTE);

    let mary = hub.enter_lobby("mary");
    let lobby = hub.lobby(mary);
    assert!(lobby.games.iter().all(|game| (game.queued, game.playing) == (0, 0)), "{lobby:?}");
    assert_eq!((lobby.online, hub.rooms().codes()), (1, Vec::new()));
    assert_eq!(hub.rooms().deadline(), None);
}

#[test]
fn the_list_of_people_says_what_each_is_doing_and_is_bounded() {
    let mut hub = TestHub::new();
    let mary = hub.enter_lobby("mary");
    hub.queue("yi", "mothership");
    hub.host("hermit", "mothership", &[]);
    hub.duel("battleship", &[]);
    hub.wait(SECOND);
    let doings: Vec<_> = hub.lobby(mary).people.into_iter().map(|it| it.doing).collect();
    let (playing, game) = (Doing::Playing("battleship".into()), || "mothership".into());
    let expected =
        [Doing::Queued(game()), Doing::Idle, playing.clone(), playing, Doing::Seated(game())];
    assert_eq!(doings, expected);

    for number in 0..60 {
        hub.connect(&format!("sailor {number}"));
    }
    hub.wait(SECOND);
    let lobby = hub.lobby(mary);
    assert_eq!((lobby.online, lobby.people.len(), &*lobby.people[1].name), (65, 50, "mary"));
}
