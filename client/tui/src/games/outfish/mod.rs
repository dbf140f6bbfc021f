//! Out Fish The Sea's battle screen.

mod advice;
mod control;
mod help;
mod layout;
mod menu;
mod panels;
mod pieces;
mod plan;
mod sea;
mod statistics;
mod story;
mod task;
#[cfg(test)]
mod tests;
mod wake;

use std::time::Duration;

use ironwake_shared::games::outfish::{Event, Orders, OutFish, Side, Unit};
use ironwake_shared::world::Id;
use ironwake_shared::{Dice, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::layout::Panes;
use self::menu::OrderMenu;
use self::plan::Plan;
use self::task::{Task, Terms};
use self::wake::Wake;
use super::screen::{self, GameScreen, Reaction};
use crate::games::{Frames, Statistics};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

type Scene<'a> = screen::Scene<'a, OutFish>;

/// A whole match takes five minutes, and a boat's round trip a quarter of one.
const ROUND_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct OutFishScreen {
    plan: Plan,
    selected: Id,
    cursor: Tile,
    attention: Attention,
    mode: Mode,
    terms: Terms,
    wake: Wake,
    panes: Panes,
}

/// What the player is busy with, which decides what may move by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attention {
    /// Nothing since their last order, so the next unit to fall idle is selected.
    Free,
    /// The selected unit, which the cursor follows.
    Unit,
    /// The cell under the cursor.
    Cell,
}

enum Mode {
    /// Choosing a cell gives the obvious order.
    Pointing,
    Choosing(OrderMenu),
    /// Choosing a cell completes this task.
    Aiming(Task),
}

/// Whether the viewer may give orders.
fn commands(scene: &Scene) -> bool {
    scene.outcome.is_none() && scene.view.side.is_some()
}

/// The side whose units have capitals: the viewer's, or the west for a spectator.
fn home_side(scene: &Scene) -> Side {
    scene.view.side.unwrap_or(Side::West)
}

impl OutFishScreen {
    fn unit(&self, scene: &Scene) -> Option<Unit> {
        scene.view.unit(self.selected)
    }
}

impl GameScreen for OutFishScreen {
    type Game = OutFish;

    const HELP: &[(&str, &str)] = help::HELP;

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let hub = home_side(scene).hub();
        let mut screen = Self {
            plan: Plan::after(submitted.unwrap_or_default()),
            selected: hub,
            cursor: scene.view.unit(hub).map(|hub| hub.at).unwrap_or_default(),
            attention: Attention::Free,
            mode: Mode::Pointing,
            terms: Terms::default(),
            wake: Wake::default(),
            panes: Panes::default(),
        };
        screen.select_idle(scene);
        screen
    }

    fn round_interval(_: &Scene) -> Option<Duration> {
        Some(ROUND_INTERVAL)
    }

    fn take_orders(&mut self, scene: &Scene) -> Option<Orders> {
        self.plan.take_orders(scene.view)
    }

    fn restore_orders(&mut self, orders: Orders) {
        self.plan.restore_orders(orders);
    }

    fn restore(&mut self, scene: &Scene, events: &[Event]) {
        self.wake = Wake::of(events, scene.playhead);
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        self.restore(scene, events);
        if new_round {
            self.plan.next_round(scene.view, events);
        }
        if self.unit(scene).is_none() {
            // The cursor stays where it is, so a key on its way must order nobody else there.
            (self.selected, self.mode) = (home_side(scene).hub(), Mode::Pointing);
        }
        if !commands(scene) {
            self.mode = Mode::Pointing;
        }
        match (self.attention, self.unit(scene), &self.mode) {
            (Attention::Free, _, Mode::Pointing) => {
                self.select_idle(scene);
            }
            (Attention::Unit, Some(unit), _) => self.cursor = unit.at,
            _ => {}
        }
    }

    fn animation(&self) -> Option<Duration> {
        self.wake.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        story::log_lines(scene, events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        [story::briefing(scene)].into_iter().chain(story::log_lines(scene, events)).collect()
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area);
        panels::draw(self, scene, buf);
        sea::draw(self, scene, buf);
        log.draw("Log", scene.theme, self.panes.log, buf);
        if let (Some(unit), Mode::Choosing(menu)) = (self.unit(scene), &mut self.mode) {
            let rows = menu::rows(scene, &self.plan, self.terms, unit);
            menu.draw(scene, unit, &rows, self.panes.map, buf);
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let letter = |key, keys, action| Hint::key(Key::Char(key), keys, action);
        let arrows = |action| Hint::keys(scene.theme.glyph("←↑↓→", "Arrows"), action);
        let (next, back) = (Hint::key(Key::Tab, "Tab", "unit"), Hint::key(Key::Esc, "Esc", "back"));
        match self.mode {
            _ if !commands(scene) => vec![arrows("look"), next],
            Mode::Choosing(_) => Hint::for_menu(scene.theme).into_iter().chain([back]).collect(),
            Mode::Aiming(_) => vec![arrows("point"), Hint::key(Key::Enter, "Enter", "here"), back],
            Mode::Pointing => vec![
                next,
                letter('b', "b", "build"),
                letter('o', "o", "orders"),
                letter('i', "i", "idle"),
            ],
        }
    }

    fn stage(scene: &Scene) -> String {
        format!("round {}/{}", scene.view.round, scene.view.rules.rounds)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR ORDERS"
    }

    fn explain(scene: &Scene) -> String {
        story::explain(scene)
    }

    fn statistics(story: Frames<OutFish>) -> Option<Box<dyn Statistics>> {
        Some(Box::new(statistics::season(story)?))
    }
}
