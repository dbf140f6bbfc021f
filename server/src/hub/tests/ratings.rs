//! Ratings, the leaderboard, and the queue that goes by them.

use ironwake_shared::protocol::Leaderboard;

use super::*;
use crate::hub::Hub;

pub(super) fn quick_match(hub: &mut TestHub, one: &str, other: &str) -> (Client, Client, Code) {
    let (one, other) = (hub.queue(one, "battleship"), hub.queue(other, "battleship"));
    hub.wait(5 * SECOND);
    (one, other, hub.room(one).code)
}

/// Plays a quick match, after which both hang up for good.
fn beat(hub: &mut TestHub, winner: &str, loser: &str) {
    let (winner, loser, _) = quick_match(hub, winner, loser);
    hub.send(loser, ClientMessage::Resign);
    for client in [winner, loser] {
        hub.send(client, ClientMessage::EnterLobby);
        hub.disconnect(client);
    }
}

fn board(hub: &mut TestHub, asker: &str, game: &str, page: u32) -> Leaderboard {
    let client = hub.arrive(asker, ClientMessage::Leaderboard { game: game.into(), page });
    hub.latest(client, |m| if let ServerMessage::Leaderboard(it) = m { Some(it) } else { None })
}

/// Battleship's first page, as each name, rating and number of matches.
fn standings(hub: &mut TestHub) -> Vec<String> {
    let rows = board(hub, "reader", "battleship", 0).rows;
    rows.iter().map(|row| format!("{} {} {}", row.name, row.rating, row.matches)).collect()
}

const ONE_MATCH: [&str; 2] = ["ada 1662? 1", "grace 1338? 1"];

#[test]
fn a_quick_match_is_rated_in_its_own_game_and_its_rematch_is_not() {
    let mut hub = TestHub::new();
    let (ada, grace, _) = quick_match(&mut hub, "ada", "grace");
    hub.send(grace, ClientMessage::Resign);
    let changes: Vec<_> = hub.room(ada).rating_changes.iter().map(|stake| stake.change()).collect();
    assert_eq!(changes, [Some(162), Some(-162)]);

    [ada, grace].into_iter().for_each(|player| hub.send(player, ClientMessage::Rematch));
    hub.send(grace, ClientMessage::Resign);
    assert_eq!((hub.room(ada).matches, hub.room(ada).rating_changes), (2, Vec::new()));
    assert_eq!(standings(&mut hub), ONE_MATCH);
    assert_eq!(board(&mut hub, "ada", "mothership", 0).players, 0);
}

#[test]
fn arranged_and_abandoned_matches_are_not_rated() {
    let (mut hub, loser, ..) = duel("battleship", &[]);
    hub.send(loser, ClientMessage::Resign);
    let (a, b, _) = quick_match(&mut hub, "a", "b");
    [a, b].into_iter().for_each(|player| hub.disconnect(player));
    hub.wait(7 * DAY + 10 * MINUTE);
    let back = hub.connect("a");
    assert!(hub.welcome(back).notices[0].ends_with("was abandoned."));
    assert_eq!(standings(&mut hub), [""; 0]);
}

#[test]
fn staying_away_loses_points_and_the_player_is_told() {
    let mut hub = TestHub::new();
    let (_, grace, _) = quick_match(&mut hub, "ada", "grace");
    hub.disconnect(grace);
    hub.wait(11 * MINUTE);
    let grace = hub.connect("grace");
    assert!(hub.welcome(grace).notices[0].ends_with("went from 1500? to 1338?."));
}

#[test]
fn a_match_is_rated_once_whichever_write_fails_and_wherever_a_crash_falls() {
    for failing in [None, Some("steps"), Some("ratings"), Some("results"), Some("rooms")] {
        let mut hub = TestHub::new();
        let (_, mut grace, code) = quick_match(&mut hub, "ada", "grace");
        // The hub has rated the match, and dies before the commit.
        hub.inner.handle_message(hub.now, grace, ClientMessage::Resign);
        if let Some(table) = failing {
            hub.fail_commit_at(table);
        }
        hub.crash(MINUTE);
        assert_eq!(standings(&mut hub), [""; 0], "{failing:?}");

        grace = hub.join("grace", code);
        assert_eq!(hub.room(grace).phase, Phase::Playing);
        hub.send(grace, ClientMessage::Resign);
        for _ in 0..2 {
            hub.crash(MINUTE);
            grace = hub.join("grace", code);
            hub.refusal(grace, ClientMessage::Resign);
            assert_eq!(hub.room(grace).rating_changes[1].change(), Some(-162));
            assert_eq!(standings(&mut hub), ONE_MATCH);
        }
    }
}

#[test]
fn whoever_leaves_a_match_of_three_is_rated_at_its_end() {
    let (mut hub, ada, code) = hosted("mothership", &[("players", "3")]);
    let party = [ada, hub.join("grace", code), hub.join("mary", code)];
    // No game's queue seats three yet, so the match is made rated as the queue would make it.
    let Hub { places, cx, .. } = &mut hub.inner;
    let players = party.map(|conn| places.peers().get(conn).unwrap().player);
    places.update_room(cx, code, |room, cx| {
        room.ordinary().unwrap().make_rated(cx, players.into_iter())
    });
    hub.send(ada, ClientMessage::Resign);
    hub.send(ada, ClientMessage::EnterLobby);
    assert_eq!(board(&mut hub, "ada", "mothership", 0).players, 0);

    hub.crash(MINUTE);
    let grace = hub.join("grace", code);
    hub.send(grace, ClientMessage::Resign);
    let rows = board(&mut hub, "ada", "mothership", 0).rows;
    let points = Vec::from_iter(rows.iter().map(|row| (&*row.name, row.rating.points)));
    assert_eq!(points, [("mary", 1747), ("ada", 1338), ("grace", 1338)]);
}

#[test]
fn a_rating_becomes_sure_with_play_and_provisional_again_with_idleness() {
    let mut hub = TestHub::new();
    for _ in 0..10 {
        beat(&mut hub, "ada", "grace");
        beat(&mut hub, "grace", "ada");
    }
    let sure = board(&mut hub, "ada", "battleship", 0).you.unwrap().rating;
    hub.restart(200 * DAY);
    let rested = board(&mut hub, "ada", "battleship", 0).you.unwrap().rating;
    assert_eq!((sure.provisional, rested.provisional, rested.points), (false, true, sure.points));
}

#[test]
fn a_bot_is_rated_and_stays_marked_when_it_drops_the_claim() {
    let mut hub = TestHub::new();
    let ada = hub.log_in(Hello { bot: true, ..hello("ada") }, Origin::InProcess);
    hub.send(ada, ClientMessage::Queue { game: "battleship".into() });
    let grace = hub.queue("grace", "battleship");
    hub.join("ada", hub.room(grace).code);
    hub.send(grace, ClientMessage::Resign);
    beat(&mut hub, "ada", "grace");
    let rows = board(&mut hub, "reader", "battleship", 0).rows;
    assert_eq!(Vec::from_iter(rows.iter().map(|it| (it.bot, it.wins))), [(true, 2), (false, 0)]);
}

#[test]
fn the_board_comes_in_pages_and_closes_up_when_identities_are_pruned() {
    let mut hub = TestHub::new();
    (0..7).for_each(|n| beat(&mut hub, &format!("winner {n}"), &format!("loser {n}")));
    let first = board(&mut hub, "loser 6", "battleship", 0);
    assert_eq!((first.players, first.rows.len(), first.you.unwrap().place), (14, 10, 14));
    let last = board(&mut hub, "winner 3", "battleship", u32::MAX);
    assert_eq!((last.page, last.rows[0].place, last.rows.len()), (1, 11, 4));

    hub.config.retention.unused_identities_days = Some(365);
    hub.age(366);
    ["loser 6", "winner 3"].into_iter().for_each(|name| _ = hub.connect(name));
    hub.wait(2 * MINUTE);
    let kept = ["winner 3 1662? 1", "loser 6 1338? 1"];
    assert_eq!(standings(&mut hub), kept);
    hub.crash(SECOND);
    assert_eq!(standings(&mut hub), kept);
}

#[test]
fn the_queue_pairs_equals_at_once_and_anyone_within_seconds() {
    let mut hub = TestHub::new();
    beat(&mut hub, "ada", "grace");
    beat(&mut hub, "mary", "emmy");
    let [ada, grace, mary] = ["ada", "grace", "mary"].map(|name| hub.queue(name, "battleship"));
    assert_eq!(hub.room(ada).code, hub.room(mary).code);

    let newcomer = hub.queue("newcomer", "battleship");
    assert!(!hub.take(grace).iter().any(|it| matches!(it, ServerMessage::Room(_))));
    hub.wait(SECOND);
    assert_eq!(hub.room(grace).code, hub.room(newcomer).code);
}
