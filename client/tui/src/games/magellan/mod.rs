//! Magellan's battle screen.

mod control;
mod help;
mod layout;
mod lens;
mod maze;
mod panels;
mod statistics;
mod story;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ironwake_shared::games::magellan::{
    Agent, Course, Event, Magellan, Orders, Pilot, Point, TICK, Weapon,
};
use ironwake_shared::{Dice, Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::layout::Panes;
use self::lens::Lens;
use super::screen::{self, GameScreen, Reaction};
use crate::games::{Frames, Statistics};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine};

type Scene<'a> = screen::Scene<'a, Magellan>;

pub(crate) struct MagellanScreen {
    pilot: Pilot,
    /// The weapon that the player chose, which is asked for until the agent holds it.
    weapon: Option<Weapon>,
    /// Where the player has aimed by hand in this tick.
    aim: Option<Point>,
    /// The cell that the arrows point at, while they do not steer.
    cursor: Option<Tile>,
    /// Whom the close-up follows.
    followed: Seat,
    /// Each seat's agent as last seen, since the dead see nothing.
    agents: Vec<Agent>,
    /// Who was hurt in the latest tick.
    hurt: Vec<Seat>,
    panes: Panes,
}

/// Whether the viewer may give orders.
fn commands(scene: &Scene) -> bool {
    scene.outcome.is_none() && scene.view.own.is_some()
}

impl MagellanScreen {
    /// The weapon that the player's agent holds or is about to.
    fn weapon(&self, scene: &Scene) -> Weapon {
        self.weapon.or(scene.view.own.map(|own| own.weapon)).unwrap_or_default()
    }

    fn followed(&self) -> Option<&Agent> {
        self.agents.get(self.followed.index())
    }

    fn close_up(&self) -> Lens {
        let centre = self.followed().map(|agent| agent.position).unwrap_or_default();
        Lens::around(centre, self.panes.close_up)
    }
}

impl GameScreen for MagellanScreen {
    type Game = Magellan;

    const HELP: &[(&str, &str)] = help::HELP;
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

    fn round_interval(_: &Scene) -> Option<Duration> {
        Some(Duration::ZERO)
    }

    fn take_orders(&mut self, scene: &Scene) -> Option<Orders> {
        Some(self.orders(scene))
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
        self.cursor.take_if(|_| !commands(scene));
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        story::log_lines(scene, events)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        story::briefing().into_iter().chain(story::log_lines(scene, events)).collect()
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        if commands(scene) { self.command(scene, input) } else { self.watch(input) }
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        self.panes = Panes::of(area, scene.names.len());
        panels::draw(self, scene, buf);
        maze::draw(self, scene, Lens::whole(self.panes.map), buf);
        maze::draw(self, scene, self.close_up(), buf);
        log.draw("Log", scene.theme, self.panes.log, buf);
    }

    fn result_place(&self) -> Option<Rect> {
        Some(self.panes.result)
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let theme = scene.theme;
        if !commands(scene) {
            return vec![Hint::left_right(theme, "follow")];
        }
        let arrows = |action| Hint::keys(theme.glyph("←↑↓→", "Arrows"), action);
        let enter = |action| Hint::key(Key::Enter, "Enter", action);
        if self.cursor.is_some() {
            return vec![arrows("point"), enter("go there"), Hint::key(Key::Esc, "Esc", "back")];
        }
        vec![
            enter(if self.pilot.course == Course::Collect { "go to" } else { "collect" }),
            Hint::key(Key::Tab, "Tab", story::weapon(control::after(self.weapon(scene)))),
            arrows("steer"),
            Hint::key(Key::Char(' '), "Space", "stop"),
            Hint::key(Key::Char('a'), "a", "auto-aim"),
            Hint::key(Key::Char('g'), "g", "go to"),
        ]
    }

    fn stage(scene: &Scene) -> String {
        story::stage(scene.view)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR COURSE"
    }

    fn explain(scene: &Scene) -> String {
        story::explain(scene)
    }

    fn statistics(story: Frames<Magellan>) -> Option<Box<dyn Statistics>> {
        Some(Box::new(statistics::voyage(story)?))
    }
}
