//! The battle screen: the enemy's waters on the left, the player's own on the right.

use std::time::Duration;

use ironwake_shared::games::battleship::{
    Advice, Battleship, Event, Fleet, Impact, Orders, Phase, SEATS, SIZE, Shot, opponent,
};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Seat, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::aiming::{Aim, Turn};
use super::barrage::Barrage;
use super::board::Board;
use super::layout::{Grid, Panel, Plan};
use super::panels::Guide;
use super::placing::Draft;
use super::{help, narration, panels};
use crate::games::screen::{self, GameScreen, Opponents, Reaction};
use crate::games::{Frames, Statistics};
use crate::input::{Input, Key};
use crate::ui::{Hint, Log, LogLine, Tone};

type Scene<'a> = screen::Scene<'a, Battleship>;

const COACH: Key = Key::Char('p');

pub(crate) struct BattleshipScreen {
    draft: Draft,
    aim: Aim,
    wants_coach: bool,
    /// Where the enemy's grid and the viewer's own were last drawn.
    grids: [Grid; 2],
    guide: Guide,
    barrage: Barrage,
    /// Which fleets the view held before the next step.
    in_sight: [bool; 2],
}

/// What the viewer can do on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Place,
    AwaitPlacing,
    Fire(Seat),
    Watch,
}

impl Task {
    fn of(scene: &Scene) -> Self {
        match (scene.viewer.seat(), scene.view.phase) {
            _ if scene.outcome.is_some() => Self::Watch,
            (Some(_), Phase::Placing) if scene.activity() == Activity::Planning => Self::Place,
            (Some(_), Phase::Placing) => Self::AwaitPlacing,
            (Some(seat), Phase::Firing) => Self::Fire(opponent(seat)),
            (None, _) | (_, Phase::Over) => Self::Watch,
        }
    }
}

fn turn(scene: &Scene, enemy: Seat) -> Turn {
    let view = scene.view;
    Turn { waters: view.waters(enemy), shots_due: view.shots_due(), activity: scene.activity() }
}

/// Help is fair only where nobody else is trying to win.
fn has_coach(scene: &Scene) -> bool {
    scene.opponents == Opponents::Computers
}

impl BattleshipScreen {
    fn place(&mut self, input: &Input, grid: Grid) -> Reaction<Orders> {
        let Input::Click(at) = *input else { return self.draft.handle(input, grid) };
        if let Some(ship) = self.guide.ship_at(at) {
            self.draft.selected = ship;
            return Reaction::Handled;
        }
        self.draft.handle(&self.guide.key_at(at).map_or(Input::Click(at), Input::Key), grid)
    }

    fn toggle_coach(&mut self, scene: &Scene) -> Reaction<Orders> {
        if !has_coach(scene) {
            return Reaction::Refuse("The coach only helps against the computer.".to_owned());
        }
        self.wants_coach = !self.wants_coach;
        Reaction::Handled
    }
}

impl GameScreen for BattleshipScreen {
    type Game = Battleship;

    const HELP: &[(&str, &str)] = help::HELP;

    fn new(scene: &Scene, submitted: Option<Orders>, dice: Dice) -> Self {
        let view = scene.view;
        let (fleet, mut targets) = match submitted {
            Some(Orders::Place(ships)) => (Fleet::checked(&ships, view.rules).ok(), Vec::new()),
            Some(Orders::Fire(targets)) => (None, targets),
            None => (None, Vec::new()),
        };
        let on_grid = |tile: &Tile| tile.x.max(tile.y) < SIZE;
        targets.retain(on_grid);
        let last_shot = view.shots.iter().rfind(|shot| scene.is_viewer(shot.by));
        let cursor = last_shot.map(|shot| shot.at).filter(on_grid).unwrap_or(Tile::new(4, 4));
        Self {
            draft: Draft::new(view.rules, fleet, dice),
            aim: Aim { cursor, targets },
            wants_coach: false,
            grids: Default::default(),
            guide: Guide::default(),
            barrage: Barrage::default(),
            in_sight: view.fleets.map(|fleet| fleet.is_some()),
        }
    }

    fn proposal(&self, scene: &Scene) -> Option<Orders> {
        (Task::of(scene) == Task::Place).then(|| self.draft.fleet.into())
    }

    fn advance(&mut self, scene: &Scene, events: &[Event], new_round: bool) {
        if new_round {
            self.aim.targets.clear();
        }
        if scene.playhead.is_none() {
            self.barrage = Barrage::new(self.in_sight);
        }
        self.barrage.extend(events, scene.view);
        self.in_sight = scene.view.fleets.map(|fleet| fleet.is_some());
    }

    fn animation(&self) -> Option<Duration> {
        self.barrage.length()
    }

    fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        narration::digest(events, scene.view, scene.names)
    }

    fn initial_log(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
        let earlier = scene.view.shots.iter().copied().map(Event::Shot);
        let earlier = earlier.filter(|shot| !events.contains(shot));
        Self::log_lines(scene, &earlier.chain(events.iter().copied()).collect::<Vec<_>>())
    }

    fn handle(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        let [theirs, own] = self.grids;
        match Task::of(scene) {
            Task::Place => self.place(input, own),
            Task::Fire(_) if matches!(input, Input::Key(key) if key.folded() == COACH) => {
                self.toggle_coach(scene)
            }
            Task::Fire(enemy) => self.aim.handle(input, theirs, &turn(scene, enemy)),
            Task::AwaitPlacing | Task::Watch => Reaction::Ignored,
        }
    }

    fn draw(&mut self, scene: &Scene, log: &Log, area: Rect, buf: &mut Buffer) {
        let Plan { panels: [left, right], log: log_area } = Plan::new(area);
        self.grids = [left.grid, right.grid];
        let enemy = opponent(scene.viewer.seat().unwrap_or(SEATS[1]));
        let view = self.barrage.rewind(scene.view, scene.playhead);
        let [mut theirs, mut own] = [enemy, opponent(enemy)].map(|seat| Board::new(&view, seat));
        if let Some(now) = scene.playhead {
            for board in [&mut theirs, &mut own] {
                board.flares = self.barrage.flares(board.owner, now);
                board.landed = self.barrage.landed(board.owner, now);
            }
        }
        match Task::of(scene) {
            task @ (Task::Place | Task::AwaitPlacing) => {
                own.show_draft(&self.draft, task == Task::Place);
                let awaited = (task == Task::AwaitPlacing).then(|| scene.name(enemy));
                let panel = scene.theme.panel("Place your ships");
                let (inner, rules) = (panel.inner(left.area), scene.view.rules);
                panel.render(left.area, buf);
                self.guide =
                    panels::draw_guide(&self.draft, rules, awaited, scene.theme, inner, buf);
            }
            Task::Fire(_) => {
                self.aim.reopen(&turn(scene, enemy));
                theirs.cursor = Some(self.aim.cursor);
                theirs.targets.clone_from(&self.aim.targets);
                // The coach knows how the shots in the air will land.
                if self.wants_coach && has_coach(scene) && scene.playhead.is_none() {
                    theirs.advice = Advice::new(scene.view, &self.aim.targets);
                }
                draw_waters(scene, &theirs, left, buf);
            }
            Task::Watch => draw_waters(scene, &theirs, left, buf),
        }
        draw_waters(scene, &own, right, buf);
        log.draw("Log", scene.theme, log_area, buf);
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let arrows = scene.theme.glyph("←↑↓→", "arrows");
        let aim = Hint::keys(scene.theme.glyph("←↑↓→ or g8", "arrows or g8"), "aim");
        let coach = if self.wants_coach { "hide coach" } else { "coach" };
        let coach = has_coach(scene).then(|| Hint::key(COACH, "p", coach));
        match Task::of(scene) {
            Task::Place => vec![
                Hint::key(Key::Enter, "Enter", "accept"),
                Hint::key(Key::Tab, "Tab", "ship"),
                Hint::keys(arrows, "move"),
                Hint::key(Key::Char('r'), "r", "turn"),
                Hint::key(Key::Char('s'), "s", "shuffle"),
            ],
            Task::Fire(_) if scene.activity() == Activity::Planning => {
                let chosen = self.aim.targets.len();
                let action = if chosen + 1 < scene.view.shots_due() { "choose" } else { "fire" };
                let undo = (chosen > 0).then(|| Hint::key(Key::Backspace, "Backspace", "undo"));
                [Hint::key(Key::Enter, "Enter", action), aim]
                    .into_iter()
                    .chain(undo)
                    .chain(coach)
                    .collect()
            }
            Task::Fire(_) => [aim].into_iter().chain(coach).collect(),
            Task::AwaitPlacing | Task::Watch => Vec::new(),
        }
    }

    fn stage(scene: &Scene) -> String {
        // The engine's first round is the placing.
        let round = scene.status.round.saturating_sub(1);
        match scene.view.phase {
            Phase::Placing => "placing".to_owned(),
            Phase::Firing => format!("round {round}"),
            Phase::Over => "over".to_owned(),
        }
    }

    fn prompt(scene: &Scene) -> &'static str {
        match scene.view.phase {
            Phase::Placing => "PLACE SHIPS",
            _ if scene.view.shots_due() > 1 => "YOUR SALVO",
            _ => "YOUR SHOT",
        }
    }

    fn statistics(story: Frames<Battleship>) -> Option<Box<dyn Statistics>> {
        Some(Box::new(super::statistics::Gunnery::of(story)?))
    }

    fn explain(scene: &Scene) -> String {
        narration::explain(scene.view, scene.names)
    }
}

/// What a panel's border says as `shot` lands.
fn cry(Shot { by, at, result }: Shot, scene: &Scene) -> (String, Tone) {
    let tone = narration::tone(by, scene.view);
    match result {
        Impact::Miss => (format!(" {at}: miss "), Tone::Muted),
        Impact::Hit { .. } => (format!(" {at}: HIT "), tone),
        Impact::Sunk { ship, .. } => (format!(" {at}: {ship} SUNK "), tone),
    }
}

/// Draws one player's panel. Its border lights up while the viewer is to fire into it.
fn draw_waters(scene: &Scene, board: &Board, panel: Panel, buf: &mut Buffer) {
    let theme = scene.theme;
    let title = match scene.is_viewer(board.owner) {
        true => " Your fleet ".to_owned(),
        false => format!(" {}'s waters ", scene.name(board.owner)),
    };
    let title = Line::styled(title, theme.tone(Tone::Player(board.owner)).bold());
    let mut border = theme.panel("").title(title);
    let is_aiming = scene.activity() == Activity::Planning && scene.playhead.is_none();
    let is_under_fire = scene.viewer.seat().is_none()
        && scene.view.phase == Phase::Firing
        && scene.status.activity(opponent(board.owner)) == Activity::Planning;
    if let Some(shot) = board.landed {
        let (cry, tone) = cry(shot, scene);
        let lit = theme.tone(tone);
        border = border.border_style(lit).title_bottom(Line::styled(cry, lit.bold()).centered());
    } else if scene.viewer.seat().is_none() && scene.view.phase == Phase::Placing {
        let is_placing = scene.status.activity(board.owner) == Activity::Planning;
        let state = if is_placing { " placing ships " } else { " ready " };
        border = border.title_bottom(Line::raw(state).centered());
    } else if is_under_fire && scene.playhead.is_none() && scene.outcome.is_none() {
        let gunner = opponent(board.owner);
        let (aim, lit) = (format!(" {} is aiming ", scene.name(gunner)), Tone::Player(gunner));
        border = border.title_bottom(Line::styled(aim, theme.tone(lit)).centered());
    } else if let Some(cursor) = board.cursor.filter(|_| is_aiming) {
        let odds = board.percent(cursor).map(|odds| format!(" ({odds}%)")).unwrap_or_default();
        let aim = match scene.view.shots_due() {
            ..2 => format!(" Fire at {cursor}{odds} "),
            due => format!(" {cursor}{odds}, {} of {due} chosen ", board.targets.len()),
        };
        let lit = theme.tone(Tone::Warning);
        border = border.border_style(lit).title_bottom(Line::styled(aim, lit.bold()).centered());
    }
    if let Some(best) = board.advice.as_ref().and_then(Advice::best) {
        let tip = Line::styled(format!(" * try {best} "), theme.tone(Tone::Good).bold());
        border = border.title_top(tip.right_aligned());
    }
    border.render(panel.area, buf);
    board.draw(panel.grid, theme, buf);
    panels::draw_roster(&board.waters, theme, panel.roster, buf);
}
