//! Preferences, the bell and the window's title, and the timing of animations.

use std::time::Duration;

use ironwake_shared::games::battleship::{Fleet, Orders, View};
use ironwake_shared::round::{Moment, Runner, Submission};
use ironwake_shared::{Dice, Payload, Seat};
use ratatui::style::Color;

use super::all_screens::SCREENS;
use super::player::{INVITE, Player, SECOND, TestMatch, room};
use crate::app::{Effect, Event, TerminalCommand};
use crate::games::ALL;
use crate::input::Key::{Char, Esc, Right};
use crate::preferences::{Preferences, ThemeChoice};
use crate::ui::{Depth, Theme};

const MILLISECOND: Duration = Duration::from_millis(1);
const ADA: Seat = Seat(0);
const GRACE: Seat = Seat(1);

fn preferring(change: impl FnOnce(&mut Preferences)) -> Player {
    let mut preferences = Preferences::default();
    change(&mut preferences);
    let mut player = Player::with(ALL, Theme::new(Depth::TrueColour, false));
    player.event(Event::Preferences(Ok(preferences)));
    player
}

/// Ada's app in a real match of Battleship, in which she is to fire first.
struct Duel {
    ada: Player,
    runner: Runner,
}

impl Duel {
    fn new(mut ada: Player) -> Self {
        let test_match = TestMatch::new(room("battleship", &["ada", "grace"]));
        test_match.show(ada.join(INVITE));
        let runner = test_match.runner;
        let view: View = runner.encoded(ADA.into()).view.decode().unwrap();
        let fleet = Fleet::random(view.rules, &mut Dice::new(2));
        let mut duel = Self { ada, runner };
        duel.give(GRACE, &Orders::from(&fleet)).give(ADA, &Orders::from(&fleet)).ada.effects();
        duel
    }

    fn give(&mut self, seat: Seat, orders: &Orders) -> &mut Self {
        let orders = Some(Payload::encode(orders));
        let submission = Submission { round: self.runner.round(), orders, ready: true };
        self.runner.handle_orders(Moment::default(), seat, submission);
        self.ada.relay(&mut self.runner);
        self
    }

    fn fire(&mut self, seat: Seat, at: &str) -> &mut Self {
        self.give(seat, &Orders::Fire(vec![at.parse().unwrap()]))
    }

    fn logged_shots(&mut self) -> usize {
        let screen = self.ada.screen();
        screen.matches("You fire at").count() + screen.matches("grace fires at").count()
    }
}

#[test]
fn a_shot_and_its_reply_are_seen_in_turn_and_then_the_app_rests() {
    let mut duel = Duel::new(preferring(|_| {}));
    duel.fire(ADA, "A1").fire(GRACE, "J10");
    let mut seen = Vec::new();
    while let Some(frame) = duel.ada.idle_for().filter(|&wait| wait == 33 * MILLISECOND) {
        let screen = duel.ada.screen();
        let cries = ["A1: ", "J10: "].map(|cell| screen.contains(&format!("─ {cell}")));
        seen.push((cries, duel.logged_shots()));
        duel.ada.wait(frame);
    }
    seen.dedup();
    let (neither, first, both) = ([false, false], [true, false], [true, true]);
    assert_eq!(seen, [(neither, 0), (first, 0), (first, 1), (both, 1)]);
    assert_eq!(duel.logged_shots(), 2);
}

#[test]
fn a_key_ends_an_animation_and_is_still_acted_on() {
    let mut duel = Duel::new(preferring(|_| {}));
    duel.fire(ADA, "A1").fire(GRACE, "J10").ada.press(&[Char('c')]).sees("Fire at C5");
    assert_eq!(duel.logged_shots(), 2);
}

#[test]
fn without_animations_a_shot_is_logged_at_once() {
    let mut duel = Duel::new(preferring(|it| it.animations = false));
    assert_eq!(duel.fire(ADA, "A1").logged_shots(), 1);
}

#[test]
fn the_result_and_the_hidden_fleet_wait_for_the_last_shot() {
    let mut duel = Duel::new(preferring(|_| {}));
    let hulls = |duel: &mut Duel| duel.ada.screen().matches('▪').count();
    let own = hulls(&mut duel);
    duel.fire(ADA, "A1").runner.handle_resignation(Moment::default(), GRACE);
    duel.ada.relay(&mut duel.runner).sees_no("You win");
    assert_eq!(hulls(&mut duel), own);
    duel.ada.wait(SECOND).sees("You win");
    assert!(hulls(&mut duel) > own);
}

#[test]
fn the_picture_of_a_fast_match_does_not_fall_far_behind() {
    let mut duel = Duel::new(preferring(|_| {}));
    for cell in ["A", "B"].iter().flat_map(|row| (1..=8).map(move |x| format!("{row}{x}"))) {
        duel.fire(ADA, &cell).fire(GRACE, &cell);
    }
    duel.ada.wait(7 * SECOND).sees("grace fires at B8");
}

#[test]
fn the_bell_rings_only_for_a_move_that_comes_after_a_wait() {
    let titles =
        || ["", "Your move - Battleship - Ironwake"].map(|it| TerminalCommand::Title(it.into()));
    for (bell, wait, rings) in [(true, 10, true), (true, 1, false), (false, 10, false)] {
        let mut duel = Duel::new(preferring(|it| it.bell = bell));
        duel.ada.wait(20 * SECOND).press(&[Right]);
        duel.fire(ADA, "A1").ada.wait(wait * SECOND);
        let expected =
            Vec::from_iter(titles().into_iter().chain(rings.then_some(TerminalCommand::Bell)));
        assert_eq!(duel.fire(GRACE, "A1").ada.wait(SECOND).commands(), expected);
    }
}

#[test]
fn a_setting_changed_in_a_match_shows_at_once_and_is_kept() {
    let mut ada = Duel::new(preferring(|_| {})).ada;
    let paper = |ada: &mut Player| ada.app.draw().cells[(0, 0)].bg;
    assert_eq!(paper(&mut ada), Color::Reset);
    ada.press(&[Esc]).click("Settings").click("Theme").sees("dark").effects();
    assert_ne!(paper(&mut ada), Color::Reset);
    let effects = ada.click("Mouse").effects();
    let [Effect::SavePreferences(kept), Effect::Terminal(TerminalCommand::Mouse(false))] =
        &effects[..]
    else {
        panic!("{effects:?}");
    };
    assert_eq!((kept.theme, kept.mouse), (ThemeChoice::Dark, false));
    ada.event(Event::PreferencesNotSaved("The disk is full.".into())).sees("disk is full");
    ada.click("Done").sees("YOUR SHOT");
}

#[test]
fn unreadable_settings_are_explained_on_arrival_and_in_their_form() {
    let mut player = Player::new();
    player.start_with(crate::connect::ConnectRequest::join(INVITE.parse().unwrap()));
    player.event(Event::Preferences(Err("Line 3 is wrong.".into()))).welcome("192.168.1.20");
    player.begin(&room("battleship", &["ada", "grace"]), |_| {}).sees("Line 3 is wrong.");
    player.press(&[Esc]).click("Settings").sees("Line 3 is wrong.");
}

#[test]
fn every_screen_keeps_to_the_colours_of_its_theme() {
    for look in [ThemeChoice::Dark, ThemeChoice::Light, ThemeChoice::Sixteen, ThemeChoice::Mono] {
        let is_allowed = |colour| match look {
            ThemeChoice::Sixteen => !matches!(colour, Color::Rgb(..) | Color::Indexed(_)),
            ThemeChoice::Mono => colour == Color::Reset,
            _ => colour != Color::Reset,
        };
        for (name, route) in SCREENS {
            let mut player = preferring(|it| it.theme = look);
            let cells = route(&mut player).resize(140, 45).app.draw().cells.content;
            let is_fine = cells.iter().all(|cell| is_allowed(cell.fg) && is_allowed(cell.bg));
            assert!(is_fine, "{name} in {look:?}");
        }
    }
}
