//! The [`GameScreen`] implementation, through which the app shows the game.

use std::time::Duration;

use ironwake_shared::Dice;
use ironwake_shared::games::mothership::{Event, Mothership, Orders};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::animation::Animation;
use super::command::Topic;
use super::layout::Panes;
use super::lesson::Lesson;
use super::panels::inspector;
use super::state::{MothershipScreen, Popup};
use super::statistics::Totals;
use super::traces::Traces;
use super::{Scene, board, choices, help, log, review};
use crate::games::review::Reviewer;
use crate::games::{Collect, GameScreen, Reaction, player_charts};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

impl GameScreen for MothershipScreen {
    type Game = Mothership;

    const HELP: &[(&str, &str)] = help::HELP;
    const STATISTICS: Collect<Mothership> = player_charts::collect::<Totals>;
    const REVIEWER: Option<Reviewer<Mothership>> = Some(review::REVIEWER);

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let view = scene.view;
        let first = view.own_units().chain(view.units()).next();
        let mut screen = Self {
            draft: submitted.unwrap_or_default(),
            cursor: first.map_or(view.board.centre(), |unit| unit.at),
            ..Self::default()
        };
        if scene.activity() == Activity::Planning {
            screen.pick_next_idle(scene);
        }
        screen
    }

    fn restore(&mut self, scene: &Scene, events: &[Event]) {
        self.traces = Traces::of(events);
        self.animation.push(scene.view, events);
        self.report = log::report(scene.view, scene.participants(), events);
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if scene.playhead.is_none() {
            self.animation = Animation::default();
        }
        if !new_round {
            self.report.extend(log::report(scene.view, scene.participants(), events));
            return;
        }
        self.draft = Orders::default();
        self.restore(scene, events);
        // A unit's orders make no sense once it has moved.
        let is_stale = matches!(self.popup, Some(Popup::Menu { topic: Topic::Orders, .. }));
        self.popup.take_if(|_| is_stale || scene.outcome.is_some());
        self.picked = None;
        self.pick_next_idle(scene);
    }

    fn animation(&self) -> Option<Duration> {
        self.animation.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::by_gravity(scene.view, scene.participants(), events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        if scene.view.round == 1 && events.is_empty() {
            log::briefing(scene)
        } else {
            log::by_gravity(scene.view, scene.participants(), events)
        }
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
    }

    fn aims_first(&self, scene: &Scene, at: Position) -> bool {
        let is_ordering = self.popup.is_none() && self.picked_unit(scene).is_some();
        let is_target =
            |tile| tile != self.cursor && scene.view.own_units().all(|it| it.at != tile);
        is_ordering && self.viewport.grid.tile_at(at).is_some_and(is_target)
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area, scene.view.board);
        self.viewport.frame(self.panes.sea, self.panes.tile, scene.view.board, self.cursor);
        board::draw(self, scene, buf);
        inspector::draw(self, scene, buf);
        let picked = self.picked_unit(scene).map(|unit| unit.id);
        self.fleet.draw(scene, &self.draft, picked, self.panes.fleet, buf);

        let title = match self.report.len() {
            lines if lines + 2 > self.panes.log.height.into() => {
                // Once the match is over, the app takes r for a rematch.
                let key = if scene.outcome.is_some() { 'o' } else { 'r' };
                format!("Log: {key} shows all {lines} lines")
            }
            _ => "Log".to_owned(),
        };
        log.draw_leading(&title, scene.theme, self.panes.log, buf);
        // A menu must leave the directions for it in sight.
        let is_over_lesson = Lesson::of(self, scene).is_some() && self.panes.log.x == area.x;
        let height = if is_over_lesson { self.panes.sea.height } else { area.height };
        self.draw_popup(scene, Rect { height, ..area }, buf);
        if let Some(lesson) = Lesson::of(self, scene) {
            lesson.draw(self.panes.log, buf);
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if let Some(popup) = &self.popup {
            return popup.hints(scene.theme);
        }
        let arrows = |action| Hint::keys(scene.theme.glyph("←↑↓→", "Arrows"), action);
        let (units, replay) =
            (Hint::new(Key::Char('u'), "units"), Hint::new(Key::Char('p'), "replay"));
        if !scene.can_order() {
            let report = Hint::new(Key::Enter, "report");
            let next = Hint::new(Key::Tab, "next unit");
            return vec![arrows("look"), next, report, units, replay];
        }
        let is_ready = scene.activity() == Activity::Ready;
        let mut hints = vec![
            Hint::new(Key::Char(' '), if is_ready { "not ready" } else { "ready" }),
            Hint::new(Key::Char('b'), "build"),
            Hint::new(Key::Tab, "unit"),
            Hint::new(Key::Char('d'), "danger"),
        ];
        match self.picked_unit(scene) {
            Some(unit) => {
                if scene.view.rules.units[unit.kind].captures {
                    hints.push(Hint::new(Key::Char('c'), "capture"));
                }
                hints.extend([
                    Hint::new(Key::Char('e'), "enemy"),
                    units,
                    Hint::new(Key::Char('o'), "orders"),
                ]);
                if !choices::harbours(scene.view, unit).is_empty() {
                    hints.push(Hint::new(Key::Char('f'), "fix"));
                }
                hints.extend([
                    Hint::new(Key::Char('a'), "advised"),
                    Hint::new(Key::Char('s'), "stay"),
                    replay,
                ]);
                hints.extend([arrows("point"), Hint::new(Key::Esc, "back")]);
            }
            None => {
                hints.extend([units, replay, Hint::new(Key::Char('r'), "report"), arrows("look")])
            }
        }
        hints
    }

    fn stage(scene: &Scene) -> String {
        format!("round {}", scene.view.round)
    }

    fn explain(scene: &Scene) -> String {
        log::explain(scene.view, scene.participants())
    }
}
