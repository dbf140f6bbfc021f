//! The replay viewer: a timeline and its controls, around any game's screen.

mod player;
mod review;
mod timeline;

use std::time::{Duration, Instant};

use ironwake_shared::replay::Perspective;
use ironwake_shared::{DecodeError, Seat, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use self::player::ReplayPlayer;
use self::review::{Author, Review};
use super::Modal;
use crate::app::action::{Action, ReviewKind};
use crate::app::env::{Env, FRAME_TIME};
use crate::games::{Entry, Reaction};
use crate::input::{Input, Key};
use crate::profile::SavedReplay;
use crate::ui::text::shorten;
use crate::ui::{Hint, Step, Theme, Tone, WIDE, target_at};

const TOP_SPEED: u32 = 16;
/// How many steps Page Up and Page Down move.
const PAGE_STEPS: usize = 10;
const REVIEW: Key = Key::Char('v');
const PERSPECTIVE_WIDTH: u16 = 17;

pub(crate) struct ReplayModal {
    player: ReplayPlayer,
    /// Of the player whose view was chosen last.
    review: Review,
    /// Where the timeline was drawn.
    timeline: Rect,
    now: Instant,
    mode: Mode,
    speed: u32,
    can_export: bool,
    /// Where the controls on the top line were drawn, and the keys that they stand for.
    buttons: [(Rect, Key); 2],
}

enum Mode {
    Paused,
    /// The next step comes when this much more has passed, at the lowest speed.
    Playing(Duration),
    /// Keys go to the game's screen, which has these hints.
    Inspecting(Vec<Hint>),
    /// The key round with this index is on show.
    Reviewing(usize, Author),
}

impl ReplayModal {
    pub(crate) fn new(
        game: &'static Entry,
        replay: SavedReplay,
        env: &Env,
    ) -> Result<Self, DecodeError> {
        let player = ReplayPlayer::new(game, replay, env.theme)?;
        Ok(Self {
            review: Review::of(&player, player.replay.you.unwrap_or(Seat(0))),
            player,
            timeline: Rect::ZERO,
            now: env.now,
            mode: Mode::Playing(game.replay_delay),
            speed: 1,
            can_export: env.profile.gateway.is_none(),
            buttons: [(Rect::ZERO, Key::Tab); 2],
        })
    }

    fn seek(&mut self, to: usize) -> Result<(), DecodeError> {
        self.mode = Mode::Paused;
        self.player.seek(to)
    }

    fn cycle_perspective(&mut self, step: Step) -> Result<(), DecodeError> {
        let SavedReplay { checked, you } = &self.player.replay;
        let mut seats = Vec::from_iter(Seat::all(checked.replay().names.len()));
        seats.sort_by_key(|&seat| Some(seat) != *you);
        let viewers = seats.into_iter().map(Viewer::Seat).chain([Viewer::Spectator]);
        let perspectives =
            Vec::from_iter(viewers.map(Perspective::Of).chain([Perspective::Revealed]));
        let next = step.through(&perspectives, &self.player.perspective);
        self.player.perspective = next.copied().unwrap_or(Perspective::Revealed);
        if let Some(seat) =
            self.player.perspective.viewer().seat().filter(|&it| it != self.review.seat)
        {
            self.review = Review::of(&self.player, seat);
        }
        self.player.seek(self.player.position)
    }

    fn show_key_round(&mut self, index: usize, author: Author) -> Result<(), DecodeError> {
        self.mode = Mode::Reviewing(index, author);
        self.review.show(index, author, &mut self.player)
    }

    fn has_review(&self) -> bool {
        self.review.positions().next().is_some()
    }

    fn press(&mut self, key: Key) -> Result<(), DecodeError> {
        let (position, end) = (self.player.position, self.player.end());
        match (&self.mode, key) {
            (_, REVIEW) if self.has_review() => {
                let is_reviewing = matches!(self.mode, Mode::Reviewing(..));
                let next = if is_reviewing { self.review.next_after(position) } else { 0 };
                return self.show_key_round(next, Author::Hard);
            }
            (&Mode::Reviewing(index, author), Key::Tab | Key::BackTab) => {
                let other = if author == Author::Hard { Author::Player } else { Author::Hard };
                return self.show_key_round(index, other);
            }
            (Mode::Reviewing(..), _) => self.seek(position)?,
            _ => {}
        }
        match key {
            Key::Char(' ') if matches!(self.mode, Mode::Playing(_)) => self.mode = Mode::Paused,
            Key::Char(' ') if position == end => {
                self.seek(0)?;
                self.mode = Mode::Playing(self.player.game.replay_delay);
            }
            Key::Char(' ') => self.mode = Mode::Playing(Duration::ZERO),
            Key::Right => {
                self.mode = Mode::Paused;
                self.player.step()?;
            }
            Key::Left => self.seek(position.saturating_sub(1))?,
            Key::PageUp => self.seek(position.saturating_sub(PAGE_STEPS))?,
            Key::PageDown => self.seek(position + PAGE_STEPS)?,
            Key::Home => self.seek(0)?,
            Key::End => self.seek(end)?,
            Key::Char(digit @ '0'..='9') => {
                self.seek(end * (digit as usize - '0' as usize) / 10)?
            }
            Key::Up | Key::Char('+' | '=') => self.speed = (self.speed * 2).min(TOP_SPEED),
            Key::Down | Key::Char('-') => self.speed = (self.speed / 2).max(1),
            Key::Tab => self.cycle_perspective(Step::Forward)?,
            Key::BackTab => self.cycle_perspective(Step::Back)?,
            Key::Char('l') => self.mode = Mode::Inspecting(Vec::new()),
            // The game's screen may offer keys of its own.
            _ => {
                let (screen, context) = self.player.screen();
                if screen.handle(&context, &Input::Key(key)) == Reaction::Handled {
                    self.mode = Mode::Inspecting(Vec::new());
                }
            }
        }
        Ok(())
    }

    fn point(&mut self, input: &Input) -> Result<(), DecodeError> {
        if let Input::Click(at) = *input {
            if let Some(step) = timeline::step_at(at, self.player.end(), self.timeline) {
                return self.seek(step);
            }
            if let Some(key) = target_at(&self.buttons, at) {
                return self.press(key);
            }
        }
        // A click would change the orders on show.
        if matches!(self.mode, Mode::Reviewing(..)) && !matches!(input, Input::Hover(_)) {
            return Ok(());
        }
        let (screen, context) = self.player.screen();
        if !matches!(input, Input::Hover(_)) {
            screen.skip();
        }
        screen.handle(&context, input);
        Ok(())
    }

    fn perspective_name(&self) -> String {
        let SavedReplay { checked, you } = &self.player.replay;
        match self.player.perspective {
            Perspective::Revealed => "all revealed".into(),
            Perspective::Of(Viewer::Spectator) => "spectator's view".into(),
            Perspective::Of(Viewer::Seat(seat)) if Some(seat) == *you => "your view".into(),
            Perspective::Of(Viewer::Seat(seat)) => {
                let name = &checked.replay().names[seat.index()];
                format!("{}'s view", shorten(name, PERSPECTIVE_WIDTH - 7, &self.player.theme))
            }
        }
    }

    fn draw_top_line(&mut self, stage: String, row: Rect, buf: &mut Buffer) {
        let (theme, length) = (&self.player.theme, Constraint::Length);
        let (position, end) = (self.player.position, self.player.end());
        let place_width = if row.width < 100 { 22 } else { 34 };
        let widths =
            [length(place_width), length(6), Constraint::Fill(1), length(PERSPECTIVE_WIDTH)];
        let [place, speed, timeline, perspective] =
            Layout::horizontal(widths).spacing(1).areas(row.inner(Margin::new(1, 0)));
        if position == end && !self.player.screen.is_animating() {
            let result = shorten(&self.player.replay.result(), place.width, theme);
            Span::styled(result, theme.tone(Tone::Good).bold()).render(place, buf);
        } else {
            let title = Span::styled(self.player.game.info.title, Modifier::BOLD);
            let titled = Line::from_iter([title, theme.separator().into(), stage.as_str().into()]);
            let fits = titled.width() <= place.width.into();
            if fits { titled } else { Line::from(stage.as_str()) }.render(place, buf);
        }
        let state = match self.mode {
            Mode::Playing(_) => format!("{} {}x", theme.glyph('▸', '>'), self.speed),
            _ => format!("{} {}x", theme.glyph("‖", "||"), self.speed),
        };
        Line::styled(state, theme.tone(Tone::Accent).bold()).right_aligned().render(speed, buf);
        timeline::draw(position, end, theme, timeline, buf);
        for step in self.review.positions().filter(|&step| step != position) {
            timeline::mark(step, end, theme, timeline, buf);
        }
        Line::styled(self.perspective_name(), theme.tone(Tone::Warning))
            .right_aligned()
            .render(perspective, buf);
        (self.timeline, self.buttons) =
            (timeline, [(speed, Key::Char(' ')), (perspective, Key::Tab)]);
    }
}

impl Modal for ReplayModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let replay = &self.player.replay;
        let shown = match *input {
            _ if matches!(self.mode, Mode::Inspecting(_)) => self.point(input),
            Input::Key(key) => match key.folded() {
                Key::Char('s') => {
                    return Some(Action::Review(ReviewKind::Statistics, replay.clone()));
                }
                Key::Char('e') if self.can_export => {
                    return Some(Action::Export(replay.checked.clone()));
                }
                key => self.press(key),
            },
            Input::Scroll(_, notches) => {
                self.press(if notches > 0 { Key::Right } else { Key::Left })
            }
            _ => self.point(input),
        };
        shown.err().map(|error| Action::Refuse(format!("That step cannot be shown: {error}.")))
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let [top, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        self.player.theme = *theme;
        let (screen, context) = self.player.screen();
        screen.draw(&context, body, buf);
        if let Mode::Inspecting(hints) = &mut self.mode {
            *hints = screen.hints(&context);
        }
        let stage = screen.stage(&context);
        self.draw_top_line(stage, top, buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let play = match &self.mode {
            Mode::Inspecting(hints) => return hints.clone(),
            Mode::Reviewing(_, author) => {
                let other = if *author == Author::Hard { "orders given" } else { "hard's orders" };
                return vec![
                    Hint::new(REVIEW, "next key round"),
                    Hint::new(Key::Tab, other),
                    Hint::key(Key::Right, theme.glyph("→", "Right"), "what happened"),
                ];
            }
            Mode::Playing(_) => "pause",
            Mode::Paused => "play",
        };
        let mut hints = vec![
            Hint::new(Key::Char(' '), play),
            Hint::keys(theme.glyph("←→", "Arrows"), "step"),
            Hint::new(REVIEW, "review"),
            Hint::new(Key::Tab, "view"),
            Hint::key(Key::Char('+'), "+-", "speed"),
            Hint::new(Key::Char('s'), "stats"),
            Hint::new(Key::Char('e'), "export"),
            Hint::new(Key::Char('l'), "look"),
            Hint::keys("0-9 Home End", "jump"),
        ];
        hints.retain(|hint| self.can_export || hint.press != Some(Key::Char('e')));
        hints.retain(|hint| self.has_review() || hint.press != Some(REVIEW));
        hints
    }

    fn min_width(&self) -> u16 {
        WIDE
    }

    fn fills_window(&self) -> bool {
        true
    }

    fn handle_esc(&mut self) -> bool {
        match std::mem::replace(&mut self.mode, Mode::Paused) {
            Mode::Reviewing(..) => self.seek(self.player.position).is_ok(),
            mode => matches!(mode, Mode::Inspecting(_)),
        }
    }

    fn tick(&mut self, now: Instant) {
        let passed = now.saturating_duration_since(self.now) * self.speed;
        self.now = now;
        if self.player.screen.is_animating() {
            self.player.screen.advance_time(passed);
        } else if let Mode::Playing(left) = &mut self.mode {
            *left = left.saturating_sub(passed);
            if left.is_zero() {
                let player = &mut self.player;
                *left = player.game.replay_delay;
                if player.step().is_err() || player.position == player.end() {
                    self.mode = Mode::Paused;
                }
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        match self.mode {
            _ if self.player.screen.is_animating() => Some(self.now + FRAME_TIME),
            Mode::Playing(left) => Some(self.now + left / self.speed),
            Mode::Paused | Mode::Inspecting(_) | Mode::Reviewing(..) => None,
        }
    }
}
