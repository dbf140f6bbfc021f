//! Every screen in windows of every size.

use super::all_screens::duel;
use super::game_screens::every_screen;
use super::player::{MONO, Player};
use crate::input::Key;
use crate::ui::{Depth, Theme};

const NOTE: &str = "Make the window larger";

fn draw_every_screen(sizes: &[(u16, u16)]) {
    for (name, mut player) in every_screen(Theme::new(Depth::TrueColour, false)) {
        for &(width, height) in sizes {
            let frame = player.resize(width, height).app.draw();
            let (area, place) = (frame.cells.area, format!("{name} at {width}x{height}"));
            assert_eq!((area.width, area.height), (width, height), "{place}");
            assert!(frame.cursor.is_none_or(|at| area.contains(at)), "{place}");
            let text: String = frame.cells.content.iter().map(|cell| cell.symbol()).collect();
            // In a narrow window the note is wrapped, or cut short.
            if width >= 80 && height > 0 {
                assert_eq!(text.contains(NOTE), height < 24, "{place}");
            }
        }
    }
}

#[test]
fn every_screen_draws_at_each_width_and_height_or_asks_for_more_room() {
    let small = [(0, 0), (0, 40), (100, 0), (1, 1), (7, 2), (79, 24), (80, 23)];
    let fitting = (40..80).step_by(3).chain(80..=100).zip((24..=40).cycle());
    let extreme = [(80, 40), (100, 24), (100, 40), (500, 150)];
    draw_every_screen(&Vec::from_iter(small.into_iter().chain(fitting).chain(extreme)));
}

#[test]
#[ignore = "long: 4,141 sizes of each screen"]
fn every_screen_draws_at_every_size() {
    let sizes = (0..=100).flat_map(|width| (0..=40).map(move |height| (width, height)));
    draw_every_screen(&Vec::from_iter(sizes));
}

#[test]
fn every_screen_is_the_same_after_shrinking_and_growing_back() {
    for (name, mut player) in every_screen(MONO) {
        let before = player.screen();
        player.resize(40, 10).sees(NOTE).press(&[Key::Enter]).resize(0, 0).screen();
        assert_eq!(player.resize(80, 24).screen(), before, "{name}");
    }
}

#[test]
fn half_given_orders_survive_a_small_window_which_takes_no_more() {
    let mut player = Player::new();
    duel(&mut player).press(&[Key::Right]).resize(40, 10).press(&[Key::Right]);
    player.resize(80, 24).sees("1 steps");
}

#[test]
fn the_lobby_the_room_and_a_result_need_only_forty_columns() {
    let wanted =
        [("lobby", "Your matches"), ("hosted_room", "Empty seat"), ("watched_result", "wins")];
    let screens = every_screen(Theme::new(Depth::TrueColour, false));
    let mut screens = std::collections::BTreeMap::from_iter(screens);
    for (name, text) in wanted {
        let screen = screens.get_mut(name).unwrap().resize(40, 44).screen();
        assert!(screen.contains(text) && !screen.contains(NOTE), "{screen}");
    }
}
