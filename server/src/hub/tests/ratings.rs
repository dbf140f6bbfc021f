//! Ratings, the leaderboard, and the queue that goes by them.

use ironwake_shared::protocol::{Code, Hello, Leaderboard};

use super::*;
use crate::hub::requests::Caller;
use crate::origin::Origin;

fn queue(harbour: &mut Harbour, hello: Hello) -> Client {
    let client = harbour.greet(hello, Origin::InProcess);
    harbour.send(client, ClientMessage::Queue { game: "battleship".into() });
    client
}

pub(super) fn quick_match(harbour: &mut Harbour, one: &str, other: &str) -> (Client, Client, Code) {
    let (one, other) = (queue(harbour, hello(one)), queue(harbour, hello(other)));
    harbour.wait(5 * SECOND);
    (one, other, harbour.room(one).code)
}

/// Plays a quick match, after which both hang up for good.
fn beat(harbour: &mut Harbour, winner: &str, loser: &str) {
    let (winner, loser, _) = quick_match(harbour, winner, loser);
    harbour.send(loser, ClientMessage::Resign);
    for client in [winner, loser] {
        harbour.send(client, ClientMessage::EnterLobby);
        harbour.drop_link(client);
    }
}

fn board(harbour: &mut Harbour, asker: &str, game: &str, page: u32) -> Leaderboard {
    let client = harbour.connect(asker);
    harbour.send(client, ClientMessage::Leaderboard { game: game.into(), page });
    harbour.latest(client, |m| if let ServerMessage::Leaderboard(it) = m { Some(it) } else { None })
}

/// Battleship's first page, as each name, rating and number of matches.
fn standings(harbour: &mut Harbour) -> Vec<String> {
    let rows = board(harbour, "reader", "battleship", 0).rows;
    rows.iter().map(|row| format!("{} {} {}", row.name, row.rating, row.matches)).collect()
}

const ONE_MATCH: [&str; 2] = ["ada 1662? 1", "grace 1338? 1"];

#[test]
fn a_quick_match_is_rated_in_its_own_game_and_its_rematch_is_not() {
    let mut harbour = Harbour::new();
    let (ada, grace, _) = quick_match(&mut harbour, "ada", "grace");
    harbour.send(grace, ClientMessage::Resign);
    let changes: Vec<_> =
        harbour.room(ada).rating_changes.iter().map(|stake| stake.change()).collect();
    assert_eq!(changes, [Some(162), Some(-162)]);

    [ada, grace].into_iter().for_each(|player| harbour.send(player, ClientMessage::Rematch));
    harbour.send(grace, ClientMessage::Resign);
    assert_eq!((harbour.room(ada).matches, harbour.room(ada).rating_changes), (2, Vec::new()));
    assert_eq!(standings(&mut harbour), ONE_MATCH);
    assert_eq!(board(&mut harbour, "ada", "mothership", 0).players, 0);
}

#[test]
fn arranged_and_abandoned_matches_are_not_rated() {
    let mut harbour = Harbour::new();
    let (loser, ..) = harbour.duel("battleship", &[]);
    harbour.send(loser, ClientMessage::Resign);
    let (a, b, _) = quick_match(&mut harbour, "a", "b");
    [a, b].into_iter().for_each(|player| harbour.drop_link(player));
    harbour.wait(7 * DAY + 10 * MINUTE);
    let back = harbour.connect("a");
    assert!(harbour.welcome(back).notices[0].ends_with("was abandoned."));
    assert_eq!(standings(&mut harbour), [""; 0]);
}

#[test]
fn staying_away_loses_points_and_the_player_is_told() {
    let mut harbour = Harbour::new();
    let (_, grace, _) = quick_match(&mut harbour, "ada", "grace");
    harbour.drop_link(grace);
    harbour.wait(11 * MINUTE);
    let grace = harbour.connect("grace");
    assert!(harbour.welcome(grace).notices[0].ends_with("went from 1500? to 1338?."));
}

#[test]
fn a_match_is_rated_once_whichever_write_fails_and_wherever_a_crash_falls() {
    for failing in [None, Some("steps"), Some("ratings"), Some("results"), Some("rooms")] {
        let mut harbour = Harbour::new();
        let (_, mut grace, code) = quick_match(&mut harbour, "ada", "grace");
        // The hub has rated the match, and dies before the commit.
        harbour.hub.handle_message(harbour.now, grace, ClientMessage::Resign);
        if let Some(table) = failing {
            harbour.fail_commit_at(table);
        }
        harbour.crash(MINUTE);
        assert_eq!(standings(&mut harbour), [""; 0], "{failing:?}");

        grace = harbour.join("grace", code);
        assert_eq!(harbour.room(grace).phase, Phase::Playing);
        harbour.send(grace, ClientMessage::Resign);
        for _ in 0..2 {
            harbour.crash(MINUTE);
            grace = harbour.join("grace", code);
            harbour.refusal(grace, ClientMessage::Resign);
            assert_eq!(harbour.room(grace).rating_changes[1].change(), Some(-162));
            assert_eq!(standings(&mut harbour), ONE_MATCH);
        }
    }
}

#[test]
fn whoever_leaves_a_match_of_three_is_rated_at_its_end() {
    let mut harbour = Harbour::new();
    let (ada, code) = harbour.host("ada", "mothership", &[("players", "3")]);
    let party = [ada, harbour.join("grace", code), harbour.join("mary", code)];
    // No game's queue seats three yet, so the stakes are set as the queue would set them.
    let hub = &mut harbour.hub;
    let callers = party.map(|conn| Caller { conn, player: hub.sessions[&conn].player });
    hub.rooms.get_mut(code).unwrap().stake(&hub.context, &callers);
    harbour.send(ada, ClientMessage::Resign);
    harbour.send(ada, ClientMessage::EnterLobby);
    assert_eq!(board(&mut harbour, "ada", "mothership", 0).players, 0);

    harbour.crash(MINUTE);
    let grace = harbour.join("grace", code);
    harbour.send(grace, ClientMessage::Resign);
    let rows = board(&mut harbour, "ada", "mothership", 0).rows;
    let points = Vec::from_iter(rows.iter().map(|row| (&*row.name, row.rating.points)));
    assert_eq!(points, [("mary", 1747), ("ada", 1338), ("grace", 1338)]);
}

#[test]
fn a_rating_becomes_sure_with_play_and_provisional_again_with_idleness() {
    let mut harbour = Harbour::new();
    for _ in 0..10 {
        beat(&mut harbour, "ada", "grace");
        beat(&mut harbour, "grace", "ada");
    }
    let sure = board(&mut harbour, "ada", "battleship", 0).you.unwrap().rating;
    harbour.restart(200 * DAY);
    let rested = board(&mut harbour, "ada", "battleship", 0).you.unwrap().rating;
    assert_eq!((sure.provisional, rested.provisional, rested.points), (false, true, sure.points));
}

#[test]
fn a_bot_is_rated_and_stays_marked_when_it_drops_the_claim() {
    let mut harbour = Harbour::new();
    queue(&mut harbour, Hello { bot: true, ..hello("ada") });
    let grace = queue(&mut harbour, hello("grace"));
    harbour.join("ada", harbour.room(grace).code);
    harbour.send(grace, ClientMessage::Resign);
    beat(&mut harbour, "ada", "grace");
    let rows = board(&mut harbour, "reader", "battleship", 0).rows;
    assert_eq!(Vec::from_iter(rows.iter().map(|it| (it.bot, it.wins))), [(true, 2), (false, 0)]);
}

#[test]
fn the_board_comes_in_pages_and_closes_up_when_identities_are_pruned() {
    let mut harbour = Harbour::new();
    (0..7).for_each(|n| beat(&mut harbour, &format!("winner {n}"), &format!("loser {n}")));
    let first = board(&mut harbour, "loser 6", "battleship", 0);
    assert_eq!((first.players, first.rows.len(), first.you.unwrap().place), (14, 10, 14));
    let last = board(&mut harbour, "winner 3", "battleship", u32::MAX);
    assert_eq!((last.page, last.rows[0].place, last.rows.len()), (1, 11, 4));

    harbour.config.retention.unused_identities_days = Some(365);
    harbour.age(366);
    ["loser 6", "winner 3"].into_iter().for_each(|name| _ = harbour.connect(name));
    harbour.wait(2 * MINUTE);
    let kept = ["winner 3 1662? 1", "loser 6 1338? 1"];
    assert_eq!(standings(&mut harbour), kept);
    harbour.crash(SECOND);
    assert_eq!(standings(&mut harbour), kept);
}

#[test]
fn the_queue_pairs_equals_at_once_and_anyone_within_seconds() {
    let mut harbour = Harbour::new();
    beat(&mut harbour, "ada", "grace");
    beat(&mut harbour, "mary", "emmy");
    let [ada, grace, mary] = ["ada", "grace", "mary"].map(|name| queue(&mut harbour, hello(name)));
    assert_eq!(harbour.room(ada).code, harbour.room(mary).code);

    let newcomer = queue(&mut harbour, hello("newcomer"));
    assert!(!harbour.take(grace).iter().any(|it| matches!(it, ServerMessage::Room(_))));
    harbour.wait(SECOND);
    assert_eq!(harbour.room(grace).code, harbour.room(newcomer).code);
}
