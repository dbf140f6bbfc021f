//! Every screen on terminals with few colours, characters or keys, and under hostile text.

use std::time::Duration;

use ironwake_shared::protocol::{ClientMessage, ServerMessage};
use ironwake_shared::round::Moment;
use ironwake_shared::{Dice, Seat};
use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::game_screens::{arrive, encoded, every_screen, routes};
use super::player::{INVITE, MONO, Player, TestMatch, room};
use crate::app::Event;
use crate::games::ALL;
use crate::input::Key::{self, Backspace, Char, Down, Enter, Esc, Left, Right, Tab, Up};
use crate::ui::{Depth, Theme};

const WIDE: &str = "東郷👩‍👩‍👧e\u{301}❤️平八郎🇫🇮";
const CONTROLS: [&str; 9] =
    ["\x1bc", "\0", "\x07", "\r", "\t", "\u{85}", "\u{9b}", "\u{202e}", "\u{2066}"];

/// Gives `check` each cell of each screen, in the least window and in one with larger art.
fn check_cells(theme: Theme, check: impl Fn(&Cell) -> bool) {
    for (name, mut player) in every_screen(theme) {
        for (width, height) in [(80, 24), (140, 45)] {
            let cells = player.resize(width, height).app.draw().cells.content;
            assert_eq!(cells.iter().find(|cell| !check(cell)), None, "{name} in {theme:?}");
        }
    }
}

/// Whether `cell` would vanish on a white or on a black terminal.
fn may_vanish(cell: &Cell) -> bool {
    let channels = match cell.fg {
        _ if cell.bg != Color::Reset || cell.symbol() == " " => return false,
        Color::Rgb(r, g, b) => [r, g, b],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / step % 6)])
        }
        Color::Indexed(index) => return matches!(index, 0 | 7 | 15),
        named => return matches!(named, Color::Black | Color::Gray | Color::White),
    };
    channels.iter().all(|&level| level > 200) || channels.iter().all(|&level| level < 55)
}

#[test]
fn no_text_is_white_or_black_on_the_terminals_own_background() {
    check_cells(Theme::new(Depth::TrueColour, false), |cell| !may_vanish(cell));
}

#[test]
fn a_terminal_gets_only_colours_that_it_has_and_can_read() {
    let is_indexed = |colour| !matches!(colour, Color::Rgb(..));
    let is_named = |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_));
    for (depth, has) in [(Depth::Indexed, is_indexed as fn(_) -> _), (Depth::Basic, is_named)] {
        check_cells(Theme::new(depth, false), |it| has(it.fg) && has(it.bg) && !may_vanish(it));
    }
}

#[test]
fn a_plain_terminal_gets_only_ascii_and_no_colour() {
    for (name, mut player) in every_screen(Theme::new(Depth::Mono, true)) {
        // Tall enough for all of the help, whose other topics Tab reaches.
        let (height, presses) = if name == "help" { (120, ALL.len() + 1) } else { (45, 1) };
        for (width, height) in [(140, height), (80, 24)] {
            for _ in 0..=presses {
                for cell in &player.resize(width, height).app.draw().cells.content {
                    assert!(cell.symbol().is_ascii(), "{name} has {}", cell.symbol());
                    assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset), "{name}");
                }
                player.press(&[Tab]);
            }
        }
    }
}

#[test]
fn a_name_in_another_script_reaches_a_plain_terminal_as_ascii() {
    let mut player = Player::with(ALL, Theme::new(Depth::Mono, true));
    player.join(INVITE).receive(ServerMessage::Room(room("battleship", &["ada", WIDE])));
    assert!(encoded(player.sees("東郷").app.draw()).is_ascii());
}

#[test]
fn a_screen_left_alone_draws_once_a_second_at_most() {
    for (name, mut player) in every_screen(Theme { animated: true, ..MONO }) {
        player.wait(Duration::from_secs(15));
        let mut passed = Duration::ZERO;
        let is_awake = (0..5).all(|_| {
            let Some(rest) = player.idle_for() else { return false };
            passed += rest;
            player.wait(rest);
            true
        });
        assert!(!is_awake || passed > Duration::from_secs(4), "{name} drew 5 times in {passed:?}");
    }
}

#[test]
fn no_control_character_gets_from_any_screen_to_the_terminal() {
    let hostile = CONTROLS.join("x");
    let attacks: [fn(&mut Player, &str); 4] = [
        |player, text| _ = player.paste(text),
        |player, text| _ = player.refuse(text),
        |player, text| _ = player.event(Event::ConnectFailed(text.into())),
        |player, text| _ = player.join(INVITE).begin(&room("battleship", &["ada", text]), |_| {}),
    ];
    for (name, mut player) in every_screen(MONO) {
        for attack in attacks {
            attack(&mut player, &hostile);
            let codes = encoded(player.app.draw());
            assert_eq!(CONTROLS.iter().find(|&control| codes.contains(control)), None, "{name}");
        }
    }
}

/// Checks that an emulator shows each upright border where the app drew it.
fn assert_borders_line_up(player: &mut Player, name: &str) {
    let frame = player.app.draw();
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    terminal.process(format!("\x1b[?7l{}", encoded(frame.clone())).as_bytes());
    for at in frame.cells.area.positions().filter(|&at| frame.cells[at].symbol() == "│") {
        let screen = terminal.screen();
        let shown = screen.cell(at.y, at.x).unwrap().contents();
        assert_eq!(shown, "│", "{name} at {at}:\n{}", screen.contents());
    }
}

#[test]
fn borders_line_up_around_wide_text_that_is_pasted_typed_and_edited() {
    let typed: Vec<_> = WIDE.chars().map(Char).collect();
    for (name, mut player) in every_screen(MONO) {
        if player.paste(&WIDE.repeat(9)).app.draw().cursor.is_some() {
            player.press(&[Left, Left, Backspace]).press(&typed);
        }
        assert_borders_line_up(&mut player, name);
    }
}

#[test]
fn borders_line_up_around_wide_names_and_over_them() {
    for (game, players) in [("battleship", 2), ("mothership", 6)] {
        let room = room(game, &vec![WIDE; players]);
        let mut player = Player::with_art();
        player.join(INVITE).receive(ServerMessage::Room(room.clone()));
        assert_borders_line_up(&mut player, game);
        assert_borders_line_up(player.begin(&room, |_| {}), game);
        assert_borders_line_up(player.press(&[Key::Ctrl('c')]), game);
    }
}

#[test]
fn every_hinted_letter_does_the_same_with_caps_lock_on() {
    let mut tried = 0;
    for (name, route) in routes() {
        let screen = arrive(route, MONO).screen();
        let words = screen.lines().last().unwrap_or_default().split(' ');
        for letter in words.filter_map(|word| word.parse().ok()).filter(char::is_ascii_lowercase) {
            let [lower, upper] = [letter, letter.to_ascii_uppercase()].map(|typed| {
                let mut player = arrive(route, MONO);
                (player.press(&[Char(typed)]).screen(), format!("{:?}", player.effects()))
            });
            assert_eq!(lower, upper, "{letter} in {name}");
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn every_game_can_be_finished_with_arrows_enter_space_tab_and_esc() {
    for entry in ALL {
        let game = entry.info.id;
        let mut test_match = TestMatch::new(room(game, &["ada", "grace"]));
        let mut player = Player::with_art();
        let (mut dice, few) = (Dice::new(1), [Up, Down, Left, Right, Enter, Char(' '), Tab, Esc]);
        let mut keys = (0..20_000).map(|_| *dice.pick(&few).unwrap());
        test_match.show(player.join(INVITE));
        while test_match.runner.outcome().is_none() {
            let round = test_match.runner.round();
            let key = keys.next().unwrap_or_else(|| panic!("{game} stays at\n{}", player.screen()));
            // The match menu's ways out are not what is meant by finishing.
            if !player.press(&[key]).app.out.modals.is_empty() {
                player.press(&[Esc]);
            }
            // Some games' rounds advance with time.
            for message in player.wait(Duration::from_millis(500)).sent() {
                if let ClientMessage::Orders(orders) = message {
                    test_match.runner.handle_orders(Moment::default(), Seat(0), orders);
                }
            }
            test_match.play_for(&[Seat(1)]);
            if test_match.runner.round() != round {
                test_match.show(&mut player);
            }
        }
    }
}
