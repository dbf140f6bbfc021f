mod house_rules;
mod test_game;

use serde_json::json;

use super::*;
use crate::game::{Departure, Ending, Replica, Verdict};
use crate::games::conformance::TestMatch;
use crate::games::testing::{A, B, tiles};
use crate::{Payload, Seat, Tile, Viewer};

type Match = TestMatch<Battleship>;

const SPACED: &str = "A1 C1 E1 G1 I1";

fn across(sterns: &str) -> Orders {
    let lay = |at| Placement { at, dir: Direction::Across };
    Orders::Place(tiles::<Vec<_>>(sterns).into_iter().map(lay).collect())
}

fn volley(targets: &str) -> Orders {
    Orders::Fire(tiles(targets))
}

fn give(game: &mut Match, seat: Seat, orders: &Orders) -> Result<(), String> {
    game.submit(seat, Some(Payload::encode(orders)), true)
}

/// A battle between two [`SPACED`] fleets, in which `A` begins.
fn battle(choices: &[(&str, &str)]) -> Match {
    let mut game = Match::new(choices, 0);
    SEATS.into_iter().for_each(|seat| give(&mut game, seat, &across(SPACED)).unwrap());
    game
}

/// Has both players fire at `targets`.
fn exchange(game: &mut Match, targets: &str) {
    SEATS.into_iter().for_each(|seat| give(game, seat, &volley(targets)).unwrap());
}

fn events(game: &Match, viewer: impl Into<Viewer>) -> Vec<Event> {
    game.runner.encoded(viewer.into()).events.decode().unwrap()
}

fn spaced_cells() -> Vec<Tile> {
    let fleet = battle(&[]).view(A).fleets[0].clone().unwrap();
    fleet.ships().flat_map(|(ship, placement)| placement.tiles(ship)).collect()
}

#[test]
fn an_illegal_fleet_is_refused_with_the_cause() {
    let mut game = Match::new(&[("touching", "false")], 0);
    for (orders, reason) in [
        (across("A1 C1"), "A fleet has 5 ships, not 2."),
        (across("A7 C1 E1 G1 I1"), "The Carrier does not fit on the grid from A7."),
        (across("A1 A5 E1 G1 I1"), "The Battleship overlaps the Carrier at A5."),
        (
            across("A1 B6 E1 G1 I1"),
            "The Battleship touches the Carrier, and ships may not touch in this match.",
        ),
        (volley("A1"), "Place your fleet before you fire."),
    ] {
        assert_eq!(give(&mut game, A, &orders).unwrap_err(), reason);
    }
    assert_eq!(give(&mut Match::new(&[], 0), A, &across("A1 B1 C1 D1 E1")), Ok(()));
}

#[test]
fn an_illegal_shot_is_refused_and_costs_no_turn() {
    let mut game = battle(&[("salvo", "true")]);
    exchange(&mut game, "J1 J2 J3 J4 J5");
    for (orders, reason) in [
        (volley("A1"), "You have 5 shots this round, not 1."),
        (volley("A1 A2 A3 A4 K1"), "K1 is off the grid, which runs from A1 to J10."),
        (volley("A1 A2 A3 A4 J1"), "You have already fired at J1."),
        (volley("A1 A2 A3 A4 A1"), "A1 is in your salvo twice."),
        (across(SPACED), "Your fleet is already placed."),
    ] {
        assert_eq!(give(&mut game, A, &orders).unwrap_err(), reason);
    }
    assert_eq!(game.awaited(), [A]);
}

#[test]
fn each_report_tells_what_it_promises() {
    let ship = battle(&[]).view(A).rules.ships()[4];
    let hull = Placement { at: Tile::new(0, 8), dir: Direction::Across };
    for (report, named, hull, first_cell) in [
        ("outline", None, Some(hull), Mark::Sunk),
        ("strict", None, None, Mark::Hit),
        ("named", Some(ship), None, Mark::Sunk),
    ] {
        let mut game = battle(&[("report", report)]);
        ["I1", "I2"].into_iter().for_each(|target| exchange(&mut game, target));
        let view = game.view(A);
        assert_eq!(view.shots[0].result, Impact::Hit { ship: named });
        assert_eq!(view.shots[2].result, Impact::Sunk { ship, hull });
        assert_eq!(view.waters(B).mark(Tile::new(0, 8)), first_cell);
    }
}

#[test]
fn a_salvo_counts_the_ships_afloat_at_the_start_of_the_round() {
    let mut game = battle(&[("salvo", "true"), ("mode", "simultaneous")]);
    exchange(&mut game, "I1 I2 J1 J2 J3");
    assert_eq!(game.view(B).shots.len(), 10);
    assert_eq!(game.view(B).shots_due(), 4);
}

#[test]
fn a_salvo_is_cut_to_the_cells_that_are_left() {
    let mut view = battle(&[("salvo", "true")]).view(A);
    let miss = |at| Shot { by: A, at, result: Impact::Miss };
    view.shots = Tile::grid(10, 10).skip(2).map(miss).collect();
    assert_eq!(view.shots_due(), 2);
}

#[test]
fn fleets_that_sink_together_draw_and_are_revealed() {
    let mut game = battle(&[("mode", "simultaneous")]);
    for target in spaced_cells() {
        assert_eq!(game.view(Viewer::Spectator).fleets, [None, None]);
        assert_eq!(game.view(A).fleets[1], None);
        exchange(&mut game, &target.to_string());
    }
    assert_eq!(game.outcome().verdicts, [Verdict::Draw; 2]);
    assert!(game.viewers().all(|viewer| game.view(viewer).fleets.iter().all(Option::is_some)));
}

#[test]
fn the_clock_plays_for_an_idle_player_until_they_forfeit() {
    let mut game = Match::new(&[("clock", "10")], 0);
    give(&mut game, B, &across(SPACED)).unwrap();
    game.run_out_the_clock();
    assert_eq!(game.now.0.as_secs(), 20);
    assert!(
        game.viewers().all(|viewer| events(&game, viewer) == [Event::PlacedAtRandom { by: A }])
    );

    game.run_out_the_clock();
    assert_eq!(game.now.0.as_secs(), 30);
    assert!(matches!(events(&game, B)[..], [Event::FiredAtRandom { by: A }, Event::Shot(_)]));

    give(&mut game, B, &volley("A1")).unwrap();
    game.run_out_the_clock();
    let forfeit = Ending::Left { seats: vec![A], why: Departure::MissedRounds };
    assert_eq!(game.outcome().ending, forfeit);
}

/// `A` sinks the Carrier and is then sunk, while `B`'s other ships and drafts differ.
#[test]
fn what_a_player_is_sent_does_not_depend_on_hidden_ships_or_pending_orders() {
    let play = |fleet: &str, draft: &str| {
        let mut game = Match::new(&[("mode", "simultaneous")], 0);
        give(&mut game, B, &across(fleet)).unwrap();
        game.arrive(A);
        give(&mut game, A, &across(SPACED)).unwrap();
        let mut watched = Vec::new();
        for (mine, theirs) in Tile::grid(10, 10).zip(spaced_cells()) {
            game.submit(B, Some(Payload::encode(&volley(draft))), true).unwrap();
            game.run(|runner, now| runner.handle_absence(now, A));
            game.arrive(A);
            watched.push(game.runner.snapshot(Viewer::Spectator));
            give(&mut game, B, &Orders::Fire(vec![theirs])).unwrap();
            give(&mut game, A, &Orders::Fire(vec![mine])).unwrap();
        }
        assert_eq!(game.outcome().verdict(A), Some(Verdict::Loss));
        let mut sent: Vec<_> = game.messages(A.into()).map(Payload::encode).collect();
        let reveal = sent.pop();
        (sent, watched, reveal)
    };
    let (one, other) = (play(SPACED, "J9"), play("A1 J7 D4 H2 F9", "B10"));
    assert_eq!((one.0, one.1), (other.0, other.1));
    assert_ne!(one.2, other.2, "the last message reveals the fleets");
}

#[test]
fn a_miss_costs_twelve_bytes() {
    let mut game = battle(&[]);
    give(&mut game, A, &volley("J10")).unwrap();
    let change = game.changes(B.into()).last().unwrap();
    assert_eq!(change.delta.0.len() + change.events.0.len(), 12);
}

#[test]
fn a_view_takes_no_more_shots_than_there_are_cells() {
    let miss = Shot { by: A, at: Tile::default(), result: Impact::Miss };
    assert!(battle(&[]).view(A).apply(Delta::Fired(vec![miss; 201])).is_err());
}

#[test]
fn json_has_the_shape_that_bots_rely_on() {
    assert_eq!(json!(volley("H4")), json!({"fire": ["H4"]}));
    assert_eq!(json!(across("A1")), json!({"place": [{"at": "A1", "dir": "across"}]}));

    let mut game = battle(&[]);
    give(&mut game, A, &volley("I1")).unwrap();
    assert_eq!(json!(events(&game, A)), json!([{"shot": {"by": 0, "at": "I1", "result": "hit"}}]));
    give(&mut game, B, &volley("J1")).unwrap();
    give(&mut game, A, &volley("I2")).unwrap();
    let view = json!(game.view(A));
    assert_eq!(view["phase"], "firing");
    let hull = json!({"at": "I1", "dir": "across"});
    assert_eq!(
        view["shots"][2],
        json!({"by": 0, "at": "I2", "result": "sunk", "ship": "Destroyer", "hull": hull})
    );
}
