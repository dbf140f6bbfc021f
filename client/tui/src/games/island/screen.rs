//! The screen: one island and its dashboard while it is played, and otherwise two side by side.

use std::time::Duration;

use ironwake_shared::games::island::{Event, Fate, Island, Orders, Side, SurvivorIsland, View};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::board::Board;
use super::dashboard::{self, Button, Buttons, Turn};
use super::layout::{self, Grid};
use super::plan::{Plan, Tool};
use super::statistics::survival;
use super::tide::Tide;
use super::{Scene, help, narration};
use crate::games::screen::{GameScreen, Reaction};
use crate::games::{Frames, Statistics};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine, Step, Tone};

pub(crate) struct IslandScreen {
    plan: Plan,
    tool: Tool,
    cursor: Tile,
    is_briefing: bool,
    /// The island as it began, which is no secret.
    start: Island,
    tide: Tide,
    /// Whose island was last drawn alone. It stays so until the water has come in.
    alone: Option<Seat>,
    grid: Grid,
    buttons: Buttons,
}

fn can_plan(scene: &Scene) -> bool {
    scene.outcome.is_none() && matches!(scene.activity(), Activity::Planning | Activity::Ready)
}

/// The seat whose island is the only one worth showing, if there is such a seat.
fn only_island(view: &View) -> Option<Seat> {
    match (view.own(), view.rival()) {
        _ if view.is_over() => None,
        (Some(own), Some(rival)) if own.fate == Fate::Standing && rival.land.is_none() => view.seat,
        _ => (view.sides.len() == 1).then_some(Seat(0)),
    }
}

impl IslandScreen {
    fn press(&mut self, key: Key, view: &View) -> Reaction<Orders> {
        if let Some((dx, dy)) = key.arrow() {
            let moved = self.cursor.offset(dx, dy).filter(|&tile| self.start.contains(tile));
            self.cursor = moved.unwrap_or(self.cursor);
            return Reaction::Handled;
        }
        match key.folded() {
            Key::Char(' ') => Reaction::Submit { orders: self.plan.orders(), ready: true },
            Key::Enter => self.work(self.tool, view),
            Key::Char('+' | '=') => self.work(Tool::Raise, view),
            Key::Char('-') => self.work(Tool::Lower, view),
            Key::Char('h') => self.work(Tool::Hold, view),
            Key::Char('c') => {
                self.plan.hold.clear();
                self.draft()
            }
            Key::Char('u') | Key::Backspace => {
                self.plan.undo().map_or_else(Reaction::Refuse, |()| self.draft())
            }
            Key::Tab | Key::BackTab => {
                let step = if key == Key::Tab { Step::Forward } else { Step::Back };
                self.tool = step.through(&Tool::ALL, &self.tool).copied().unwrap_or_default();
                Reaction::Handled
            }
            _ => Reaction::Ignored,
        }
    }

    fn point(&mut self, input: &Input, view: &View) -> Option<Reaction<Orders>> {
        let (at, tool) = match *input {
            Input::Click(at) => match self.buttons.at(at) {
                Some(Button::EndTurn) => return Some(self.press(Key::Char(' '), view)),
                Some(Button::Tool(tool)) => {
                    self.tool = tool;
                    return Some(Reaction::Handled);
                }
                None => (at, Some(self.tool)),
            },
            Input::RightClick(at) => (at, Some(Tool::Hold)),
            Input::Scroll(at, ..0) => (at, Some(Tool::Raise)),
            Input::Scroll(at, _) => (at, Some(Tool::Lower)),
            Input::Hover(at) => (at, None),
            Input::Key(_) | Input::Paste(_) => return None,
        };
        self.cursor = self.grid.tile_at(at)?;
        Some(tool.map_or(Reaction::Handled, |tool| self.work(tool, view)))
    }

    fn work(&mut self, tool: Tool, view: &View) -> Reaction<Orders> {
        self.plan.apply(tool, self.cursor, view).map_or_else(Reaction::Refuse, |()| self.draft())
    }

    fn draft(&self) -> Reaction<Orders> {
        Reaction::Submit { orders: self.plan.orders(), ready: false }
    }

    /// The island of `seat` at this moment, or as it began if it is a secret.
    fn board(&self, scene: &Scene, seat: Seat) -> Board {
        let land = scene.view.sides.get(seat.index()).and_then(|side| side.land.as_ref());
        let mut board =
            Board::new(land.map_or(&self.start, |land| &land.island), scene.view.rules.peak);
        board.hold.extend(land.iter().flat_map(|land| &land.hold));
        if let Some(now) = scene.playhead {
            self.tide.rewind(&mut board, seat, now);
        }
        board
    }

    fn draw_single(&mut self, scene: &Scene, seat: Seat, area: Rect, buf: &mut Buffer) -> Rect {
        let [panel, side, log] = layout::single(area, scene.view.rules.size);
        let forecast = scene.view.forecast(&self.plan.orders()).filter(|_| can_plan(scene));
        let mut board = self.board(scene, seat);
        if let Some(forecast) = forecast.as_ref().filter(|_| scene.playhead.is_none()) {
            board = Board::new(&forecast.raised, scene.view.rules.peak);
            board.hold.clone_from(&self.plan.hold);
            board.raised.clone_from(&self.plan.raise);
            board.held.clone_from(&forecast.held);
            board.doomed.clone_from(&forecast.flooded);
            board.cursor = Some(self.cursor);
        }
        let foot = narration::is_playing_on(scene).then_some("You have won: play on for a score");
        let titles = (owner(scene, seat), foot.unwrap_or_default());
        self.grid = draw_panel(scene, &board, titles, panel, buf);
        let turn =
            forecast.as_ref().map(|forecast| Turn { plan: &self.plan, forecast, tool: self.tool });
        self.buttons = dashboard::draw(scene, seat, turn.as_ref(), side, buf);
        if self.is_briefing && can_plan(scene) {
            help::draw_briefing(scene, panel, buf);
        }
        log
    }

    fn draw_pair(&self, scene: &Scene, area: Rect, buf: &mut Buffer) -> Rect {
        let Scene { view, .. } = *scene;
        let [left, right, log] = layout::pair(area, view.rules.size);
        let mut panels = [left, right];
        if view.sides.len() == 1 {
            let titles = (
                Line::styled(" At the start ", scene.theme.tone(Tone::Accent).bold()),
                &*format!("map {}", view.map),
            );
            draw_panel(scene, &Board::new(&self.start, view.rules.peak), titles, left, buf);
        }
        if view.sides.len() == 1 || view.seat == Some(Seat(1)) {
            panels.reverse();
        }
        for ((seat, side), panel) in Seat::all(view.sides.len()).zip(&view.sides).zip(panels) {
            let mut title = owner(scene, seat);
            title.extend(side.land.is_none().then(|| "as it began ".into()));
            draw_panel(scene, &self.board(scene, seat), (title, &standing(side)), panel, buf);
        }
        log
    }
}

fn owner(scene: &Scene, seat: Seat) -> Line<'static> {
    let title = match scene.is_viewer(seat) {
        true => " Your island ".to_owned(),
        false => format!(" {}'s island ", scene.name(seat)),
    };
    Line::styled(title, scene.theme.tone(Tone::Player(seat)).bold())
}

fn standing(side: &Side) -> String {
    match side.fate {
        Fate::Standing => format!("now {} dry, stock {}", side.dry, side.score.stock),
        _ => format!("survived {}", narration::count(side.score.turns, "turn")),
    }
}

fn draw_panel(
    scene: &Scene,
    board: &Board,
    (title, foot): (Line<'static>, &str),
    area: Rect,
    buf: &mut Buffer,
) -> Grid {
    let mut panel = scene.theme.panel("").title(title);
    if !foot.is_empty() {
        let style = scene.theme.tone(Tone::Accent).bold();
        panel = panel.title_bottom(Line::styled(format!(" {foot} "), style).centered());
    }
    let (sea, grid) = (panel.inner(area), Grid::within(area, scene.view.rules.size));
    panel.render(area, buf);
    board.draw(grid, scene.theme, sea, buf);
    grid
}

impl GameScreen for IslandScreen {
    type Game = SurvivorIsland;

    const HELP: &[(&str, &str)] = help::HELP;

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let Scene { view, .. } = *scene;
        let middle = view.rules.size / 2;
        Self {
            is_briefing: view.turn == 1 && submitted.is_none(),
            plan: Plan::new(view, submitted),
            tool: Tool::default(),
            cursor: Tile::new(middle, middle),
            start: Island::generate(view.rules, view.map),
            tide: Tide::default(),
            alone: only_island(view),
            grid: Grid::default(),
            buttons: Buttons::default(),
        }
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if new_round {
            (self.plan, self.is_briefing) = (Plan::new(scene.view, None), false);
        }
        self.tide = Tide::new(events, scene.playhead.unwrap_or_default());
    }

    fn animation(&self) -> Option<Duration> {
        self.tide.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        narration::log_lines(scene, events)
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        match *input {
            _ if !can_plan(scene) => Reaction::Ignored,
            Input::Hover(_) | Input::Scroll(..) if self.is_briefing => Reaction::Ignored,
            _ if std::mem::take(&mut self.is_briefing) => Reaction::Handled,
            Input::Key(key) => self.press(key, scene.view),
            _ => self.point(input, scene.view).unwrap_or(Reaction::Ignored),
        }
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        if scene.playhead.is_none() {
            self.alone = only_island(scene.view);
        }
        let log_area = match self.alone {
            Some(seat) => self.draw_single(scene, seat, area, buf),
            None => self.draw_pair(scene, area, buf),
        };
        log.draw("Log", scene.theme, log_area, buf);
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if !can_plan(scene) {
            return Vec::new();
        }
        if self.is_briefing {
            return vec![Hint::key(Key::Enter, "Enter", "begin")];
        }
        let undo = (!self.plan.raise.is_empty()).then(|| Hint::key(Key::Char('u'), "u", "undo"));
        let hints = [
            Hint::key(Key::Enter, "Enter", self.tool.name()),
            Hint::key(Key::Char(' '), "Space", "end turn"),
            undo.unwrap_or(Hint::key(Key::Char('h'), "h", "hold")),
            Hint::key(Key::Tab, "Tab", "tool"),
        ];
        hints.into()
    }

    fn stage(scene: &Scene) -> String {
        format!("turn {}", scene.view.turn)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR TURN"
    }

    fn explain(scene: &Scene) -> String {
        narration::explain(scene)
    }

    fn map_number(scene: &Scene) -> Option<u32> {
        Some(scene.view.map)
    }

    fn statistics(story: Frames<SurvivorIsland>) -> Option<Box<dyn Statistics>> {
        Some(Box::new(survival(story)?))
    }
}
