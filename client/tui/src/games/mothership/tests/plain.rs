//! Orders as lines of text.

use super::*;
use crate::games::{Participants, PlainGame};

fn on_the_strait() -> View {
    let game = Match::new(&[("map", "strait")], ADA);
    let west = Seat::all(2).find(|&seat| game.app.view.player(seat).unwrap().start.x < 7).unwrap();
    Mothership::view(&game.state, west.into())
}

fn read(plain: &mut Plain, line: &str) -> Result<Option<Orders>, String> {
    plain.read(&on_the_strait(), line, &mut Dice::new(0)).map_err(|it| it.0)
}

#[test]
fn dictated_orders_read_as_the_clean_ones() {
    let clean = read(&mut Plain::default(), "E3 capture B3; build submarine; done").unwrap();
    let dictated = read(&mut Plain::default(), "e3, to B3.;  Build a sub at D5; Done!").unwrap();
    assert!(clean.is_some() && clean == dictated);
}

#[test]
fn a_line_with_a_fault_names_it_and_changes_nothing() {
    let mut plain = Plain::default();
    for (fault, cause) in [
        ("A1 hold", "no unit on A1"),
        ("D3 attack A1", "no enemy on A1"),
        ("D3 Z99", "off the board"),
        ("build destroyer A1", "nothing there"),
        ("sail away", "not an order"),
    ] {
        let error = read(&mut plain, &format!("E3 B3; {fault}; done")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read(&mut plain, "done"), Ok(Some(Orders::default())));
}

#[test]
fn the_board_and_each_order_are_told_in_words() {
    let (view, mut plain, names) =
        (on_the_strait(), Plain::default(), ["ada".into(), "grace".into()]);
    let mut said = Vec::from_iter(plain.lead_in(&view));
    read(&mut plain, "E3 look; E3 B3; build jet").unwrap();
    said.extend(plain.lead_in(&view));
    said.extend(
        plain.board(&view, Participants { viewer: view.seat.unwrap().into(), names: &names }),
    );
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_ship_that_blocks_its_shipyard_is_named() {
    let mut game = Match::new(&[], ADA);
    game.sent =
        Plain::default().read(&game.app.view, "build destroyer; done", &mut Dice::new(0)).unwrap();
    game.play_round();
    let said = Plain::default().lead_in(&game.app.view).unwrap();
    assert!(said.contains("Blocking a Shipyard: Destroyer"), "{said}");
}
