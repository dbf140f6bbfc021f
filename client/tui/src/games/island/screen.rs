//! The [`GameScreen`] implementation, through which the app shows the game.
//!
//! It shows one island and its figures while it is played, and otherwise two side by side.

use std::time::Duration;

use ironwake_shared::games::island::{
    Event, Fate, Island, Orders, Side, SurvivorIsland, View, par,
};
use ironwake_shared::{Dice, Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::animation::Animation;
use super::board::Board;
use super::draft::{Draft, Tool};
use super::panels::{self, Buttons, Turn};
use super::state::IslandScreen;
use super::statistics::Totals;
use super::{Scene, help, layout, log};
use crate::games::Tip;
use crate::games::{Collect, GameScreen, Reaction, player_charts};
use crate::input::{Input, Key};
use crate::ui::{Grid, Hint, Log, LogLine, Tone};

/// The seat whose island is the only one worth showing, if there is such a seat.
fn only_island(view: &View) -> Option<Seat> {
    match (view.own(), view.rival()) {
        _ if view.is_over() => None,
        (Some(own), Some(rival)) if own.fate == Fate::Standing && rival.land.is_none() => view.seat,
        _ => (view.sides.len() == 1).then_some(Seat(0)),
    }
}

fn solo_par(view: &View) -> Option<u16> {
    (view.is_over() && view.sides.len() == 1).then(|| par(view.rules, view.map))
}

impl IslandScreen {
    /// The island of `seat` at this moment, or as it began if it is a secret.
    fn board(&self, scene: &Scene, seat: Seat) -> Board {
        let land = scene.view.sides.get(seat.index()).and_then(|side| side.land.as_ref());
        let mut board =
            Board::new(land.map_or(&self.start, |land| &land.island), scene.view.rules.peak);
        board.hold.extend(land.iter().flat_map(|land| &land.hold));
        if let Some(now) = scene.playhead {
            self.animation.rewind(&mut board, seat, now);
        }
        board
    }

    fn draw_single(&mut self, scene: &Scene, seat: Seat, area: Rect, buf: &mut Buffer) -> Rect {
        let [panel, side, log] = layout::single(area, scene.view.rules.size);
        let forecast = scene.view.forecast(&self.draft.orders()).filter(|_| scene.can_order());
        let mut board = self.board(scene, seat);
        if let Some(forecast) = forecast.as_ref().filter(|_| scene.playhead.is_none()) {
            board = Board::new(&forecast.raised, scene.view.rules.peak);
            board.hold.clone_from(&self.draft.hold);
            board.raised.clone_from(&self.draft.raise);
            board.held.clone_from(&forecast.held);
            board.doomed.clone_from(&forecast.flooded);
            board.cursor = Some(self.cursor);
        }
        let foot = log::is_playing_on(scene).then_some("You have won: play on for a score");
        let titles = (owner(scene, seat), foot.unwrap_or_default());
        self.grid = draw_panel(scene, &board, titles, panel, buf);
        let (raises, tool) = (self.draft.raise.len(), self.tool);
        let turn = forecast.map(|forecast| Turn { raises, forecast, tool });
        self.buttons = panels::draw(scene, seat, turn.as_ref(), side, buf);
        if self.is_briefing && scene.can_order() {
            help::draw_briefing(scene, panel, buf);
        }
        log
    }

    fn draw_pair(&self, scene: &Scene, area: Rect, buf: &mut Buffer) -> Rect {
        let Scene { view, .. } = *scene;
        let [left, right, log] = layout::pair(area, view.rules.size);
        let mut panels = [left, right];
        if view.sides.len() == 1 {
            let title = Line::styled(" At the start ", scene.theme.tone(Tone::Accent).bold());
            let titles = (title, &*format!("map {}", view.map));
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
    let title = format!(" {} island ", scene.possessive(seat));
    Line::styled(title, scene.theme.tone(Tone::Player(seat)).bold())
}

fn standing(side: &Side) -> String {
    match side.fate {
        Fate::Standing => format!("now {} dry, stock {}", side.dry, side.score.stock),
        _ => format!("survived {}", log::count(side.score.turns, "turn")),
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
    let (sea, grid) = (panel.inner(area), layout::grid(area, scene.view.rules.size));
    panel.render(area, buf);
    board.draw(grid, scene.theme, sea, buf);
    grid
}

impl GameScreen for IslandScreen {
    type Game = SurvivorIsland;

    const HELP: &[(&str, &str)] = help::HELP;
    const TIPS: &[Tip<SurvivorIsland>] = super::tips::TIPS;
    const STATISTICS: Collect<SurvivorIsland> = player_charts::collect::<Totals>;

    fn new(scene: &Scene, submitted: Option<Orders>, _: Dice) -> Self {
        let Scene { view, .. } = *scene;
        let middle = view.rules.size / 2;
        Self {
            is_briefing: view.turn == 1 && submitted.is_none(),
            is_playing_on: false,
            par: solo_par(view),
            draft: Draft::new(view, submitted),
            tool: Tool::default(),
            cursor: Tile::new(middle, middle),
            start: Island::generate(view.rules, view.map),
            animation: Animation::default(),
            alone: only_island(view),
            grid: Grid::default(),
            buttons: Buttons::default(),
        }
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if new_round {
            (self.draft, self.is_briefing) = (Draft::new(scene.view, None), false);
        }
        self.animation = Animation::new(events, scene.playhead.unwrap_or_default());
        self.par = self.par.or_else(|| solo_par(scene.view));
    }

    fn play_on(&mut self, scene: &Scene) -> Option<Orders> {
        self.is_playing_on &= self.decision(scene.view).is_none();
        self.is_playing_on.then(|| self.draft.orders())
    }

    fn par(&self) -> Option<u32> {
        self.par.map(u32::from)
    }

    fn animation(&self) -> Option<Duration> {
        self.animation.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::log_lines(scene, events)
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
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
        if !scene.can_order() {
            return Vec::new();
        }
        if self.is_briefing {
            return vec![Hint::new(Key::Enter, "begin")];
        }
        let undo = (!self.draft.raise.is_empty()).then(|| Hint::new(Key::Char('u'), "undo"));
        vec![
            Hint::new(Key::Enter, self.tool.name()),
            Hint::new(Key::Char(' '), "end turn"),
            undo.unwrap_or(Hint::new(Key::Char('h'), "hold")),
            Hint::new(Key::Char('p'), if self.is_playing_on { "stop" } else { "play on" }),
            Hint::new(Key::Tab, "tool"),
        ]
    }

    fn stage(scene: &Scene) -> String {
        format!("turn {}", scene.view.turn)
    }

    fn prompt(_: &Scene) -> &'static str {
        "YOUR TURN"
    }

    fn explain(scene: &Scene) -> String {
        log::explain(scene)
    }

    fn map_number(scene: &Scene) -> Option<u32> {
        Some(scene.view.map)
    }
}
