//! The lobby's list and its queues.

use ironwake_shared::protocol::Doing;

use super::*;

fn queue(harbour: &mut Harbour, name: &str, game: &str) -> Client {
    let client = harbour.connect(name);
    harbour.send(client, ClientMessage::Queue { game: game.into() });
    client
}

#[test]
fn each_game_has_a_queue_of_its_own() {
    let mut harbour = Harbour::new();
    let ada = queue(&mut harbour, "ada", "battleship");
    let mary = queue(&mut harbour, "mary", "mothership");
    let grace = queue(&mut harbour, "grace", "battleship");
    assert_eq!(harbour.room(ada).code, harbour.room(grace).code);
    assert_eq!(harbour.room(ada).phase, Phase::Playing);

    harbour.wait(SECOND);
    let counts: Vec<_> = harbour.lobby(mary).games.iter().map(|g| (g.queued, g.playing)).collect();
    assert_eq!(counts[..2], [(0, 1), (1, 0)]);
}

#[test]
fn nobody_is_paired_with_a_ghost_or_with_themselves() {
    let mut harbour = Harbour::new();
    let ghost = queue(&mut harbour, "ghost", "battleship");
    harbour.drop_link(ghost);
    let doubter = queue(&mut harbour, "doubter", "battleship");
    harbour.send(doubter, ClientMessage::EnterLobby);
    queue(&mut harbour, "ada", "battleship");
    let ada = queue(&mut harbour, "ada", "battleship");
    harbour.send(ada, ClientMessage::Queue { game: "battleship".into() });
    harbour.wait(SECOND);
    let battleship = &harbour.lobby(ada).games[0];
    assert_eq!((battleship.queued, battleship.playing), (1, 0));
}

#[test]
fn the_list_follows_public_rooms_that_can_be_joined() {
    let mut harbour = Harbour::new();
    let mary = harbour.visit("mary");
    harbour.host("hermit", "battleship", &[]);
    let ada = harbour.connect("ada");
    harbour.send(ada, create("mothership", &[], true));
    harbour.wait(SECOND);
    let listed = harbour.lobby(mary).rooms;
    assert_eq!(listed.len(), 1);
    assert_eq!(listed[0].players, ["ada".into()]);

    harbour.join("grace", listed[0].code);
    harbour.wait(SECOND);
    assert_eq!((harbour.lobby(mary).rooms.len(), harbour.lobby(mary).online), (0, 4));
}

#[test]
fn a_quiet_lobby_sends_nothing_and_a_busy_one_sends_in_batches() {
    let mut harbour = Harbour::new();
    let mary = harbour.visit("mary");
    harbour.wait(SECOND);
    harbour.take(mary);
    harbour.wait(MINUTE);
    assert_eq!(harbour.take(mary), []);

    for number in 0..20 {
        harbour.connect(&format!("sailor {number}"));
    }
    harbour.wait(SECOND);
    assert_eq!(harbour.take(mary).len(), 1);
}

#[test]
fn every_count_returns_to_zero_after_players_drop_at_each_stage() {
    let mut harbour = Harbour::new();
    let queued = queue(&mut harbour, "queued", "mothership");
    let (waiting, _) = harbour.host("waiting", "battleship", &[]);
    let (paired, stayer) =
        (queue(&mut harbour, "a", "battleship"), queue(&mut harbour, "b", "battleship"));
    let (loser, winner, _) = harbour.duel("mothership", &[]);
    harbour.send(loser, ClientMessage::Resign);
    harbour.send(winner, ClientMessage::Rematch);
    for client in [queued, waiting, paired, loser, winner] {
        harbour.drop_link(client);
    }
    for round in 1..=100 {
        harbour.pass(stayer, round / 20 + 1);
        harbour.wait(3 * SECOND);
    }
    harbour.drop_link(stayer);
    harbour.wait(5 * MINUTE);

    let mary = harbour.visit("mary");
    let lobby = harbour.lobby(mary);
    assert!(lobby.games.iter().all(|game| (game.queued, game.playing) == (0, 0)), "{lobby:?}");
    assert_eq!((lobby.online, harbour.hub.rooms.codes()), (1, Vec::new()));
    assert_eq!(harbour.hub.rooms.deadline(), None);
}

#[test]
fn the_list_of_people_says_what_each_is_doing_and_is_bounded() {
    let mut harbour = Harbour::new();
    let mary = harbour.visit("mary");
    queue(&mut harbour, "yi", "mothership");
    harbour.host("hermit", "mothership", &[]);
    harbour.duel("battleship", &[]);
    harbour.wait(SECOND);
    let doings: Vec<_> = harbour.lobby(mary).people.into_iter().map(|it| it.doing).collect();
    let (playing, game) = (Doing::Playing("battleship".into()), || "mothership".into());
    let expected =
        [Doing::Queued(game()), Doing::Idle, playing.clone(), playing, Doing::Seated(game())];
    assert_eq!(doings, expected);

    for number in 0..60 {
        harbour.connect(&format!("sailor {number}"));
    }
    harbour.wait(SECOND);
    let lobby = harbour.lobby(mary);
    assert_eq!((lobby.online, lobby.people.len(), &*lobby.people[1].name), (65, 50, "mary"));
}
