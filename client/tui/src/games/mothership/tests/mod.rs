//! The screen as a player uses it, on matches played by the real rules.

mod animation;
mod harness;
mod lesson;
mod missions;
mod orders;
mod plain;

use std::time::Duration;

use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::mothership::{
    Action, Finish, Kind, Order, Orders, Site, State, Unit, View,
};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Seat, Tile, Viewer};
use ratatui::layout::Position;

use self::harness::Match;
use super::lesson::Lesson;
use super::*;
use crate::games::testing::{COLOUR, PLAIN, TestMatch, start};
use crate::games::{GameScreen, Reaction};
use crate::input::{Input, Key};
use crate::ui::Depth;

const ADA: Seat = Seat(0);
/// It begins with nothing but a Mothership.
const CLASSIC: &[(&str, &str)] = &[("rules", "classic")];
const SIX_IN_FOG: &[(&str, &str)] = &[("players", "6"), ("fog", "true")];

#[test]
fn the_opening_tells_a_newcomer_what_to_do() {
    let mut game = Match::new(&[], ADA);
    game.press(&[Key::Char('c')]);
    insta::assert_snapshot!(game.picture());
}

#[test]
fn a_battle_shows_what_happened_and_what_to_expect() {
    let mut game = Match::in_battle();
    game.press(&[Key::Tab, Key::Tab, Key::Char('e')]);
    insta::assert_snapshot!("battle", game.picture());
    insta::assert_snapshot!("battle_in_a_large_window", game.picture_at(140, 43));
    game.app.theme = PLAIN;
    insta::assert_snapshot!("battle_in_ascii", game.picture());
}

#[test]
fn six_fleets_in_fog() {
    let mut game = Match::new(SIX_IN_FOG, ADA).played_until(|game| game.app.view.round == 12);
    game.app.theme.depth = Depth::Mono;
    insta::assert_snapshot!(game.picture());
}

#[test]
fn the_triangle_is_one_key_away() {
    let mut game = Match::new(&[], ADA);
    game.app.view.rules.repair = 7;
    game.press(&[Key::Char('u')]);
    insta::assert_snapshot!(game.picture());
}

#[test]
fn builds_are_queued_replaced_and_cancelled() {
    let mut game =
        Match::new(CLASSIC, ADA).played_until(|game| game.app.view.builders().count() > 1);
    assert!(game.picture().contains("Mothership: move off the Shipyard"));
    (game.app.view.queue, game.screen.draft) = Default::default();
    let mut choose = |row| {
        game.press(&[Key::Char('b')]).press(&vec![Key::Down; row]).press(&[Key::Enter]).queued()
    };
    assert_eq!(choose(1), [Kind::Destroyer]);
    assert_eq!(choose(0), [Kind::Destroyer, Kind::Jet]);
    assert_eq!(choose(2), [Kind::Jet, Kind::Submarine]);
    assert_eq!(choose(0), [Kind::Submarine]);
    game.press(&[Key::Char('b')]);
    insta::assert_snapshot!(game.picture());
}

#[test]
fn a_large_map_follows_the_keys_but_stays_put_under_the_mouse() {
    let mut game = Match::new(SIX_IN_FOG, ADA);
    game.steer_to(Tile::new(0, 0));
    let picture = game.picture();
    assert!(picture.contains('▼') && picture.contains('▶') && !picture.contains('◀'));

    let grid = game.screen.viewport.grid.area();
    game.input(Input::Hover(Position::new(grid.right() - 1, grid.bottom() - 1)));
    game.picture();
    assert_eq!(
        (game.screen.cursor, game.screen.viewport.grid.rows().start),
        (Tile::new(16, 12), 0)
    );
    game.click_on("▶");
    assert!(game.picture().contains('◀'));

    game.press(&[Key::PageDown, Key::End].repeat(5));
    game.picture();
    assert!(game.screen.viewport.grid.place(Tile::new(24, 24)).is_some());
}

#[test]
fn all_of_a_long_round_can_be_read() {
    let mut game = Match::new(&[("players", "6")], Viewer::Spectator)
        .played_until(|game| game.screen.report.len() > 25);
    insta::assert_snapshot!("a_spectator", game.picture());
    game.press(&[Key::Enter]);
    let mut read = String::new();
    for _ in 0..8 {
        read += &game.picture();
        game.press(&[Key::PageDown]);
    }
    assert!(game.screen.report.iter().all(|line| read.contains(&line.text)));
}

#[test]
fn random_input_gives_only_legal_orders_and_ascii_stays_ascii() {
    let keys = [Key::Enter, Key::Enter, Key::Tab, Key::BackTab, Key::Esc, Key::Down, Key::End];
    let keys: Vec<_> = keys.into_iter().chain("hjklbocerasfup ".chars().map(Key::Char)).collect();
    let mut dice = Dice::new(3);
    for (choices, viewer) in
        [(&[][..], ADA.into()), (SIX_IN_FOG, ADA.into()), (&[], Viewer::Spectator)]
    {
        let mut game = Match::new(choices, viewer);
        game.app.theme = PLAIN;
        for step in 0..200 {
            let at = Position::new(dice.below(80) as u16, dice.below(22) as u16);
            let mouse = [Input::Click(at), Input::RightClick(at), Input::Scroll(at, 1)];
            let key = Input::Key(keys[dice.below(keys.len())]);
            let reaction = game.input(mouse.get(dice.below(10)).cloned().unwrap_or(key));
            assert!(viewer != Viewer::Spectator || !matches!(reaction, Reaction::Submit { .. }));
            if step % 4 == 0 {
                assert!(
                    game.picture_at(80 + dice.below(80) as u16, 22 + dice.below(30) as u16)
                        .is_ascii()
                );
            }
            if step % 16 == 0 && game.app.view.finish.is_none() {
                game.sent = None;
                game.play_round();
            }
        }
    }
}

#[test]
fn a_view_whose_pieces_are_off_its_board_is_harmless() {
    for (width, height) in [(0, 0), (1, 1), (255, 255)] {
        let mut game = Match::in_battle();
        (game.app.view.board.width, game.app.view.board.height) = (width, height);
        game.press(&[Key::Tab, Key::Char('e')]);
        assert!(game.picture().contains("Credits"));
        game.press(&[Key::End]);
        assert!(game.picture_at(200, 60).contains("Credits"));
    }
}

#[test]
fn the_board_takes_the_room_at_every_size() {
    for rules in ["standard", "classic"] {
        let mut game = Match::new(&[("rules", rules)], ADA);
        for (width, height) in [(80, 22), (100, 28), (120, 28), (140, 38), (170, 48), (240, 65)] {
            game.picture_at(width, height);
            let grid = game.screen.viewport.grid.area();
            let share = 100 * grid.area() / u32::from(width * height);
            assert!(share >= 27, "{rules} at {width}x{height}: {share}%");
        }
    }
}
