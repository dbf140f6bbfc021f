//! The [`GameScreen`] implementation, through which the app shows the game.
//!
//! The enemy's waters are on the left or above, and the player's own beside them.

use std::time::Duration;

use ironwake_shared::games::battleship::{
    Advice, Battleship, Event, Fleet, Impact, Orders, Phase, opponent,
};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::animation::Animation;
use super::board::Board;
use super::draft::Draft;
use super::guide::draw_guide;
use super::input::{COACH, OTHER_BOARD};
use super::layout::Panes;
use super::panels::draw_waters;
use super::state::{BattleshipScreen, Task, enemy, has_coach};
use super::{Scene, help, log, review, statistics};
use crate::games::Tip;
use crate::games::review::Reviewer;
use crate::games::{Collect, GameScreen, Reaction};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine, NARROW};

impl GameScreen for BattleshipScreen {
    type Game = Battleship;

    const HELP: &[(&str, &str)] = help::HELP;
    const TIPS: &[Tip<Battleship>] = super::tips::TIPS;
    const MIN_WIDTH: u16 = NARROW;
    const STATISTICS: Collect<Battleship> = statistics::collect;
    const REVIEWER: Option<Reviewer<Battleship>> = Some(review::REVIEWER);

    fn new(scene: &Scene, submitted: Option<Orders>, dice: Dice) -> Self {
        let view = scene.view;
        let (fleet, mut targets) = match submitted {
            Some(Orders::Place(ships)) => (Fleet::checked(&ships, view.rules).ok(), Vec::new()),
            Some(Orders::Fire(targets)) => (None, targets),
            None => (None, Vec::new()),
        };
        let on_grid = |tile: &Tile| view.rules.has(*tile);
        targets.retain(on_grid);
        let last_shot = view.shots.iter().rfind(|shot| scene.is_viewer(shot.by));
        let middle = (view.rules.size() - 1) / 2;
        let cursor =
            last_shot.map(|shot| shot.at).filter(on_grid).unwrap_or(Tile::new(middle, middle));
        Self {
            draft: Draft::new(view.rules, fleet, dice),
            cursor,
            targets,
            has_typed_one: false,
            wants_coach: false,
            is_cramped: false,
            wants_own: false,
            grids: Default::default(),
            guide: Vec::new(),
            animation: Animation::default(),
            visible: view.fleets.each_ref().map(Option::is_some),
        }
    }

    fn proposal(&self, scene: &Scene) -> Option<Orders> {
        (Task::of(scene) == Task::Place).then(|| Orders::from(&self.draft.fleet))
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if new_round {
            self.targets.clear();
        }
        if scene.playhead.is_none() {
            self.animation = Animation::new(self.visible);
        }
        self.animation.extend(events, scene.view);
        self.visible = scene.view.fleets.each_ref().map(Option::is_some);
    }

    fn animation(&self) -> Option<Duration> {
        self.animation.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        log::lines(events, scene.view, scene.names)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        let earlier = scene.view.shots.iter().copied().map(Event::Shot);
        let earlier = earlier.filter(|shot| !events.contains(shot));
        Self::log_lines(scene, &earlier.chain(events.iter().copied()).collect::<Vec<_>>())
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        self.handle_input(scene, input)
    }

    fn aims_first(&self, scene: &Scene, at: Position) -> bool {
        Task::of(scene) == Task::Fire
            && self.grids[0].tile_at(at).is_some_and(|tile| tile != self.cursor)
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        let enemy = enemy(scene);
        let view = self.animation.rewind(scene.view, scene.playhead);
        let [mut theirs, mut own] = [enemy, opponent(enemy)].map(|seat| Board::new(&view, seat));
        if let Some(now) = scene.playhead {
            for board in [&mut theirs, &mut own] {
                board.flares = self.animation.flares(board.owner, now);
                board.landed = self.animation.landed(board.owner, now);
            }
        }
        let task = Task::of(scene);
        let is_placing = matches!(task, Task::Place | Task::AwaitPlacing);
        let prefers_own = is_placing || self.wants_own || own.landed.is_some();
        let Panes { panels, log: log_area } =
            Panes::of(area, scene.view.rules.size(), prefers_own.into());
        self.grids = panels.map(|panel| panel.map(|it| it.grid).unwrap_or_default());
        self.is_cramped = panels.iter().any(Option::is_none);
        log.draw("Log", scene.theme, log_area, buf);
        match task {
            Task::Place | Task::AwaitPlacing => {
                own.show_draft(&self.draft, task == Task::Place);
                let place = panels[0].map_or(log_area, |panel| panel.area);
                self.guide = draw_guide(scene, &self.draft, place, buf);
            }
            Task::Fire => {
                self.reopen(scene);
                theirs.cursor = Some(self.cursor);
                theirs.targets.clone_from(&self.targets);
                // The coach knows how the shots in the air will land.
                if self.wants_coach && has_coach(scene) && scene.playhead.is_none() {
                    theirs.advice = Advice::new(scene.view, &self.targets);
                }
            }
            Task::Watch => {}
        }
        for (board, panel) in [theirs, own].iter().zip(panels).skip(is_placing.into()) {
            panel.into_iter().for_each(|panel| draw_waters(scene, board, panel, buf));
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let arrows = scene.theme.glyph("←↑↓→", "arrows");
        let aim = Hint::keys(scene.theme.glyph("←↑↓→ or c4", "arrows or c4"), "aim");
        let coach = if self.wants_coach { "hide coach" } else { "coach" };
        let coach = has_coach(scene).then(|| Hint::new(COACH, coach));
        let other = self.is_cramped.then(|| Hint::new(OTHER_BOARD, "other board"));
        match Task::of(scene) {
            Task::Place => vec![
                Hint::new(Key::Enter, "accept"),
                Hint::new(Key::Tab, "ship"),
                Hint::keys(arrows, "move"),
                Hint::new(Key::Char('r'), "turn"),
                Hint::new(Key::Char('s'), "shuffle"),
            ],
            Task::Fire if scene.activity() == Activity::Planning => {
                let chosen = self.targets.len();
                let action = if chosen + 1 < scene.view.shots_due() { "choose" } else { "fire" };
                let undo = (chosen > 0).then(|| Hint::new(Key::Backspace, "undo"));
                let hints = [Some(Hint::new(Key::Enter, action)), other, Some(aim), undo, coach];
                hints.into_iter().flatten().collect()
            }
            Task::Fire => [other, Some(aim), coach].into_iter().flatten().collect(),
            Task::Watch => Vec::from_iter(other),
            Task::AwaitPlacing => Vec::new(),
        }
    }

    fn stage(scene: &Scene) -> String {
        // The match's first round is the placing.
        let round = scene.status.round.saturating_sub(1);
        match scene.view.phase {
            Phase::Placing => "placing".to_owned(),
            Phase::Firing => format!("round {round}"),
            Phase::Over => "over".to_owned(),
        }
    }

    fn prompt(scene: &Scene) -> &'static str {
        let last = scene.view.shots.last().filter(|shot| scene.is_viewer(shot.by));
        let has_hit = last.is_some_and(|shot| shot.result != Impact::Miss);
        match scene.view.phase {
            Phase::Placing => "PLACE SHIPS",
            _ if has_hit && scene.view.rules.again => "FIRE AGAIN",
            _ if scene.view.shots_due() > 1 => "YOUR SALVO",
            _ => "YOUR SHOT",
        }
    }

    fn explain(scene: &Scene) -> String {
        log::explain(scene.view, scene.names)
    }
}
