//! Mothership's battle screen.

mod advice;
mod aftermath;
mod choices;
mod control;
mod fleet;
mod help;
mod inspector;
mod layout;
mod lesson;
mod pieces;
mod playback;
mod popup;
mod sea;
mod sprites;
mod statistics;
mod story;
#[cfg(test)]
mod tests;
mod triangle;
mod viewport;

use std::time::Duration;

use ironwake_shared::games::mothership::{Event, Mothership, Order, Orders, Unit};
use ironwake_shared::round::Activity;
use ironwake_shared::world::Id;
use ironwake_shared::{Dice, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::aftermath::Aftermath;
use self::fleet::FleetPanel;
use self::layout::Panes;
use self::lesson::Lesson;
use self::playback::Playback;
use self::popup::Popup;
use self::viewport::Viewport;
use super::screen::{self, GameScreen, Reaction};
use crate::games::{Frames, Statistics};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

type Scene<'a> = screen::Scene<'a, Mothership>;

pub(crate) struct MothershipScreen {
    /// This round's changes to the standing orders and the build queue.
    draft: Orders,
    cursor: Tile,
    picked: Option<Pick>,
    popup: Option<Popup>,
    aftermath: Aftermath,
    playback: Playback,
    /// What the player left unused when they last said that they were ready.
    reminder: Option<String>,
    /// The latest round's whole account, of which the log may show only the end.
    account: Vec<LogLine>,
    panes: Panes,
    viewport: Viewport,
    fleet: FleetPanel,
}

/// The unit that is about to get an order.
#[derive(Clone, Copy)]
struct Pick {
    unit: Id,
    /// Whether choosing a tile lists every order for it, instead of giving the obvious one.
    asks: bool,
}

/// Whether the viewer may give orders now.
fn commands(scene: &Scene) -> bool {
    scene.outcome.is_none() && matches!(scene.activity(), Activity::Planning | Activity::Ready)
}

impl MothershipScreen {
    fn picked_unit(&self, scene: &Scene) -> Option<Unit> {
        scene.view.unit(self.picked?.unit).filter(|_| commands(scene))
    }

    /// The order that Enter would give now, and to whom.
    fn intent(&self, scene: &Scene) -> Option<(Unit, Order)> {
        let unit = self.picked_unit(scene)?;
        let order = match &self.popup {
            Some(popup) => popup.highlighted_order(self, scene),
            None if self.cursor == unit.at => None,
            None => choices::obvious(scene.view, unit, self.cursor),
        };
        Some((unit, order?))
    }

    /// The draft as it would be after Enter.
    fn preview(&self, scene: &Scene) -> Orders {
        let mut orders = self.draft.clone();
        if let Some((unit, order)) = self.intent(scene) {
            orders.give(unit.id, order);
        }
        orders
    }
}

impl GameScreen for MothershipScreen {
    type Game = Mothership;

    const HELP: &[(&str, &str)] = help::HELP;

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let view = scene.view;
        let first = view.own_units().chain(view.units()).next();
        let mut screen = Self {
            draft: submitted.unwrap_or_default(),
            cursor: first.map_or(view.board.centre(), |unit| unit.at),
            picked: None,
            popup: None,
            aftermath: Aftermath::default(),
            playback: Playback::default(),
            reminder: None,
            account: Vec::new(),
            panes: Panes::default(),
            viewport: Viewport::default(),
            fleet: FleetPanel::default(),
        };
        if scene.activity() == Activity::Planning {
            screen.pick_next_idle(scene);
        }
        screen
    }

    fn restore(&mut self, scene: &Scene, events: &[Event]) {
        self.aftermath = Aftermath::of(events);
        self.playback.push(scene.view, events);
        self.account = story::log_lines(scene, events);
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if scene.playhead.is_none() {
            self.playback = Playback::default();
        }
        if !new_round {
            self.account.extend(story::log_lines(scene, events));
            return;
        }
        self.draft = Orders::default();
        self.restore(scene, events);
        self.popup.take_if(|popup| !popup.outlasts_round() || scene.outcome.is_some());
        self.picked = None;
        self.pick_next_idle(scene);
    }

    fn animation(&self) -> Option<Duration> {
        self.playback.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        story::digest(scene, events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        if scene.view.round == 1 && events.is_empty() {
            story::briefing(scene)
        } else {
            story::digest(scene, events)
        }
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area, scene.view.board);
        self.viewport.frame(self.panes.sea, self.panes.scale, scene.view.board, self.cursor);
        sea::draw(self, scene, buf);
        inspector::draw(self, scene, buf);
        let picked = self.picked_unit(scene).map(|unit| unit.id);
        self.fleet.draw(scene, &self.draft, picked, self.panes.fleet, buf);

        let title = match self.account.len() {
            lines if lines + 2 > self.panes.log.height.into() => {
                // Once the match is over, the frame takes r for a rematch.
                let key = if scene.outcome.is_some() { 'o' } else { 'r' };
                format!("Log: {key} shows all {lines} lines")
            }
            _ => "Log".to_owned(),
        };
        log.draw(&title, scene.theme, self.panes.log, buf);
        let lesson = Lesson::of(self, scene);
        if let Some(mut popup) = self.popup.take() {
            // A menu must leave the directions for it in sight.
            let is_over_lesson = lesson.is_some() && self.panes.log.x == area.x;
            let height = if is_over_lesson { self.panes.sea.height } else { area.height };
            popup.draw(self, scene, Rect { height, ..area }, buf);
            self.popup = Some(popup);
        }
        if let Some(lesson) = lesson {
            lesson.draw(self, scene, self.panes.log, buf);
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if let Some(popup) = &self.popup {
            return popup.hints(scene.theme);
        }
        let letter = |key, keys, action| Hint::key(Key::Char(key), keys, action);
        let arrows = |action| Hint::keys(scene.theme.glyph("←↑↓→", "Arrows"), action);
        let (units, replay) = (letter('u', "u", "units"), letter('p', "p", "replay"));
        if !commands(scene) {
            let report = Hint::key(Key::Enter, "Enter", "report");
            let next = Hint::key(Key::Tab, "Tab", "next unit");
            return vec![arrows("look"), next, report, units, replay];
        }
        let is_ready = scene.activity() == Activity::Ready;
        let mut hints = vec![
            letter(' ', "Space", if is_ready { "not ready" } else { "ready" }),
            letter('b', "b", "build"),
            Hint::key(Key::Tab, "Tab", "unit"),
        ];
        match self.picked_unit(scene) {
            Some(unit) => {
                if scene.view.rules.units[unit.kind].captures {
                    hints.push(letter('c', "c", "capture"));
                }
                hints.extend([letter('e', "e", "enemy"), units, letter('o', "o", "orders")]);
                if !choices::harbours(scene.view, unit).is_empty() {
                    hints.push(letter('f', "f", "fix"));
                }
                hints.extend([letter('a', "a", "advised"), letter('s', "s", "stay"), replay]);
                hints.extend([arrows("point"), Hint::key(Key::Esc, "Esc", "back")]);
            }
            None => hints.extend([units, replay, letter('r', "r", "report"), arrows("look")]),
        }
        hints
    }

    fn stage(scene: &Scene) -> String {
        format!("round {}", scene.view.round)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR ORDERS"
    }

    fn statistics(story: Frames<Mothership>) -> Option<Box<dyn Statistics>> {
        Some(Box::new(statistics::campaign(story)?))
    }

    fn explain(scene: &Scene) -> String {
        story::explain(scene)
    }
}
