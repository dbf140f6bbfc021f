//! Every screen, with the real games, on every kind of terminal.

use ratatui::style::Color;

use super::player::Player;
use super::tour::{STOPS, duel};
use crate::games::ALL;
use crate::input::Key;
use crate::ui::{Depth, Theme};

#[test]
fn every_screen_draws_at_any_size_or_asks_for_more_room() {
    let widths = [0, 1, 2, 7, 79, 80, 81, 100];
    let sizes = widths
        .into_iter()
        .flat_map(|width| [0, 1, 2, 23, 24, 25, 40].map(|height| (width, height)));
    for (name, route) in STOPS {
        let mut player = Player::with(ALL, Theme::new(Depth::TrueColour, false));
        route(&mut player);
        for (width, height) in sizes.clone().chain([(500, 150)]) {
            let asks = player.resize(width, height).screen().contains("Make the window larger");
            let is_legible = width >= 79 && height > 0;
            assert_eq!(
                asks,
                is_legible && (width < 80 || height < 24),
                "{name} at {width}x{height}"
            );
        }
    }
}

#[test]
fn a_plain_terminal_gets_only_ascii_and_no_colour() {
    for (name, route) in STOPS {
        let mut player = Player::with(ALL, Theme::new(Depth::Mono, true));
        // Tall enough for all of the help, whose other topics Tab reaches.
        route(&mut player).resize(80, 120);
        for _ in 0..=ALL.len() {
            for cell in &player.app.draw().cells.content {
                assert!(cell.symbol().is_ascii(), "{name} has {}", cell.symbol());
                assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset), "{name}");
            }
            player.press(&[Key::Tab]);
        }
    }
}

#[test]
fn half_given_orders_survive_a_small_window_which_takes_no_more() {
    let mut player = Player::new();
    duel(&mut player).press(&[Key::Right]).resize(40, 10).press(&[Key::Right]);
    player.resize(80, 24).sees("1 steps");
}
