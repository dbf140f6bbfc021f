//! Every screen with the real games' art, for what must hold of them all.

use super::all_screens::SCREENS;
use super::player::{INVITE, Player, Route, TestMatch, room};
use crate::encoder::Encoder;
use crate::event::Frame;
use crate::games::ALL;
use crate::input::Key::{Char, Down, Enter, Right, Tab};
use crate::ui::Theme;

/// The games' own screens and popups, whose pictures are kept with each game.
const GAME_SCREENS: &[(&str, Route)] = &[
    ("battleship_overlap", |player| after(player, "battleship", 0).press(&[Down; 3])),
    ("battleship_battle", |player| after(player, "battleship", 41)),
    ("mothership_battle", |player| after(player, "mothership", 6)),
    ("mothership_unit", |player| after(player, "mothership", 6).press(&[Tab, Down])),
    ("mothership_orders", |player| after(player, "mothership", 6).press(&[Tab, Char('o')])),
    ("mothership_builds", |player| after(player, "mothership", 6).press(&[Char('b')])),
    ("mothership_report", |player| after(player, "mothership", 6).press(&[Char('r')])),
    ("island_form", |player| {
        player.click("Host a friend").press(&[Right, Right, Down, Down, Right])
    }),
    ("island_briefing", |player| after(player, "island", 0)),
    ("island_race", |player| after(player, "island", 3).press(&[Enter, Down, Char('h')])),
    ("island_result", |player| after(player, "island", 40)),
    ("outfish_opening", |player| after(player, "outfish", 0)),
    ("outfish_battle", |player| after(player, "outfish", 40).press(&[Tab])),
    ("outfish_orders", |player| after(player, "outfish", 0).press(&[Char('o')])),
    ("outfish_hub", |player| after(player, "outfish", 0).press(&[Char('b')])),
    ("magellan_route", |player| after(player, "magellan", 3).press(&[Char('c'), Tab, Char('g')])),
];

/// A player at each screen of the app and of the games, at 80x24.
pub(super) fn every_screen(theme: Theme) -> impl Iterator<Item = (&'static str, Player)> {
    routes().map(move |(name, route)| (name, arrive(route, theme)))
}

pub(super) fn routes() -> impl Iterator<Item = (&'static str, Route)> {
    SCREENS.iter().chain(GAME_SCREENS).copied()
}

pub(super) fn arrive(route: Route, theme: Theme) -> Player {
    let mut player = Player::with(ALL, theme);
    route(&mut player);
    player
}

/// The bytes that draw `frame` on a blank terminal.
pub(super) fn encoded(frame: Frame) -> String {
    let mut bytes = Vec::new();
    Encoder::new(&mut bytes).show(frame).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Joins a match that computers have played for `rounds`.
fn after<'a>(player: &'a mut Player, game: &str, rounds: u32) -> &'a mut Player {
    TestMatch::new(room(game, &["ada", "grace"])).play(rounds).show(player.join(INVITE))
}
