//! The [`GameScreen`] implementation, through which the app shows the game.

use std::time::Duration;

use ironwake_shared::Dice;
use ironwake_shared::games::outfish::{Event, Orders, OutFish};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::advice::Advice;
use super::animation::Animation;
use super::draft::Draft;
use super::layout::Panes;
use super::state::{Attention, Mode, OutFishScreen};
use super::statistics::Totals;
use super::task::Terms;
use super::{Scene, board, help, home_side, is_playing, log, menu, panels};
use crate::games::Tip;
use crate::games::{Collect, GameScreen, Reaction, player_charts};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

/// A whole match takes five minutes, and a boat's round trip a quarter of one.
const ROUND_INTERVAL: Duration = Duration::from_secs(1);

impl GameScreen for OutFishScreen {
    type Game = OutFish;

    const HELP: &[(&str, &str)] = help::HELP;
    const TIPS: &[Tip<OutFish>] = super::tips::TIPS;
    const STATISTICS: Collect<OutFish> = player_charts::collect::<Totals>;

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let hub = home_side(scene).hub();
        let mut screen = Self {
            draft: Draft::after(submitted.unwrap_or_default()),
            advice: Advice::default(),
            selected: hub,
            cursor: scene.view.unit(hub).map(|hub| hub.at).unwrap_or_default(),
            attention: Attention::Free,
            mode: Mode::Pointing,
            terms: Terms::default(),
            traces: Vec::new(),
            animation: Animation::default(),
            panes: Panes::default(),
        };
        screen.advice.update(scene, &screen.draft);
        screen.select_idle(scene);
        screen
    }

    fn round_interval(_: &Scene) -> Option<Duration> {
        Some(ROUND_INTERVAL)
    }

    fn is_choosing(&self) -> bool {
        matches!(self.mode, Mode::Choosing(_))
    }

    fn take_orders(&mut self, scene: &Scene) -> Option<Orders> {
        self.draft.take_orders(scene.view)
    }

    fn restore_orders(&mut self, orders: Orders) {
        self.draft.restore_orders(orders);
    }

    fn restore(&mut self, scene: &Scene, events: &[Event]) {
        (self.traces, self.animation) = (events.to_vec(), Animation::of(events, scene.playhead));
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        self.restore(scene, events);
        if new_round {
            self.draft.next_round(scene.view, events);
        }
        if self.unit(scene).is_none() {
            // The cursor stays where it is, so a key on its way must order nobody else there.
            (self.selected, self.mode) = (home_side(scene).hub(), Mode::Pointing);
        }
        if !is_playing(scene) {
            self.mode = Mode::Pointing;
        }
        self.advice.update(scene, &self.draft);
        if self.attention == Attention::Advice && !self.advice.covers(self.selected) {
            self.attention = Attention::Free;
        }
        match (self.attention, self.unit(scene), &self.mode) {
            // The hub can have advice for long, and must not keep a boat waiting.
            (Attention::Advice, Some(unit), Mode::Pointing) if !unit.is_boat() => {
                self.select_idle(scene);
            }
            (Attention::Advice, Some(unit), _) => self.cursor = self.advice.cell(unit),
            (Attention::Free, _, Mode::Pointing) => {
                self.select_idle(scene);
            }
            (Attention::Unit, Some(unit), _) => self.cursor = unit.at,
            _ => {}
        }
    }

    fn animation(&self) -> Option<Duration> {
        self.animation.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::log_lines(scene, events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        [log::briefing(scene)].into_iter().chain(log::log_lines(scene, events)).collect()
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area);
        panels::draw(self, scene, buf);
        board::draw(self, scene, buf);
        log.draw("Log", scene.theme, self.panes.log, buf);
        if let (Some(unit), Mode::Choosing(menu)) = (self.unit(scene), &mut self.mode) {
            let rows = menu::rows(scene, &self.draft, self.terms, unit);
            menu.draw(scene, unit, &rows, &self.panes, buf);
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let arrows = |action| Hint::keys(scene.theme.glyph("←↑↓→", "Arrows"), action);
        let (next, back) = (Hint::new(Key::Tab, "unit"), Hint::new(Key::Esc, "back"));
        match self.mode {
            _ if !is_playing(scene) => vec![arrows("look"), next],
            Mode::Choosing(_) => Hint::for_menu(scene.theme).into_iter().chain([back]).collect(),
            Mode::Aiming(_) => vec![arrows("point"), Hint::new(Key::Enter, "here"), back],
            Mode::Pointing => vec![
                Hint::new(Key::Enter, "order"),
                next,
                Hint::new(Key::Char('b'), "build"),
                Hint::new(Key::Char('o'), "orders"),
                Hint::new(Key::Char('i'), "idle"),
            ],
        }
    }

    fn stage(scene: &Scene) -> String {
        format!("round {}/{}", scene.view.round, scene.view.rules.rounds)
    }

    fn explain(scene: &Scene) -> String {
        log::explain(scene)
    }
}
