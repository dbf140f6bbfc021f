//! The [`GameScreen`] implementation, through which the app shows the game.

use std::time::Duration;

use ironwake_shared::games::magellan::{Course, Event, Magellan, Orders, Pilot, TICK};
use ironwake_shared::{Dice, Seat};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::layout::Panes;
use super::state::MagellanScreen;
use super::statistics::Totals;
use super::viewport::Viewport;
use super::{Scene, board, help, input, is_playing, log, panels};
use crate::games::Tip;
use crate::games::{Collect, GameScreen, Reaction, player_charts};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

impl GameScreen for MagellanScreen {
    type Game = Magellan;

    const HELP: &[(&str, &str)] = help::HELP;
    const TIPS: &[Tip<Magellan>] = super::tips::TIPS;
    const STATISTICS: Collect<Magellan> = player_charts::collect::<Totals>;
    const REPLAY_DELAY: Duration = TICK;

    fn new(scene: &Scene, _: Option<Orders>, _: Dice) -> Self {
        let mut screen = Self {
            pilot: Pilot::default(),
            weapon: None,
            aim: None,
            cursor: None,
            followed: scene.view.seat.unwrap_or(Seat(0)),
            agents: Vec::new(),
            hurt: Vec::new(),
            panes: Panes::default(),
        };
        screen.pilot.auto_aim = true;
        screen.restore(scene, &[]);
        screen
    }

    fn round_interval(scene: &Scene) -> Option<Duration> {
        Some(if scene.view.rules.waits { TICK } else { Duration::ZERO })
    }

    fn take_orders(&mut self, scene: &Scene) -> Option<Orders> {
        // A game that waits begins with the player's first order.
        let has_begun = scene.view.tick > 0 || !scene.view.rules.waits;
        Some(self.orders(scene)).filter(|it| has_begun || *it != Orders::default())
    }

    fn restore(&mut self, scene: &Scene, events: &[Event]) {
        let view = scene.view;
        self.pilot.observe(view);
        if let Some(field) = &view.field {
            self.agents.clone_from(&field.agents);
        }
        let last_seen = view.seat.and_then(|seat| self.agents.get_mut(seat.index()));
        if let Some((last_seen, own)) = last_seen.zip(view.own) {
            *last_seen = own;
        }
        let victim = |event: &Event| match *event {
            Event::Hit { victim, .. } => Some(victim),
            _ => None,
        };
        self.hurt = events.iter().filter_map(victim).collect();
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        self.restore(scene, events);
        self.aim.take_if(|_| new_round);
        self.cursor.take_if(|_| !is_playing(scene));
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::log_lines(scene, events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::briefing().into_iter().chain(log::log_lines(scene, events)).collect()
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        if is_playing(scene) { self.command(scene, input) } else { self.watch(input) }
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area, scene.names.len());
        panels::draw(self, scene, buf);
        board::draw(self, scene, Viewport::whole(self.panes.map), buf);
        board::draw(self, scene, self.close_up(), buf);
        log.draw("Log", scene.theme, self.panes.log, buf);
    }

    fn result_place(&self) -> Option<Rect> {
        Some(self.panes.result)
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let theme = scene.theme;
        if !is_playing(scene) {
            return vec![Hint::left_right(theme, "follow")];
        }
        let arrows = |action| Hint::keys(theme.glyph("←↑↓→", "Arrows"), action);
        if self.cursor.is_some() {
            return vec![
                arrows("point"),
                Hint::new(Key::Enter, "go there"),
                Hint::new(Key::Esc, "back"),
            ];
        }
        vec![
            Hint::new(
                Key::Enter,
                if self.pilot.course == Course::Collect { "go to" } else { "collect" },
            ),
            Hint::new(Key::Tab, log::weapon(input::next_weapon(self.weapon(scene)))),
            arrows("steer"),
            Hint::new(Key::Char(if scene.view.rules.waits { 'x' } else { ' ' }), "stop"),
            Hint::new(Key::Char('a'), "auto-aim"),
            Hint::new(Key::Char('g'), "go to"),
        ]
    }

    fn stage(scene: &Scene) -> String {
        log::stage(scene.view)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR COURSE"
    }

    fn explain(scene: &Scene) -> String {
        log::explain(scene)
    }
}
