//! The frame around any game's screen: the top line, and the result.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::{ClientMessage, Room};
use ironwake_shared::round::{Activity, Clock};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::result::{self, Summary};
use super::roster::{Detail, Roster};
use super::top_line;
use crate::app::action::{Action, Topic};
use crate::app::archive::Showing;
use crate::games::{AnyScreen, Company, Context, Reaction};
use crate::input::{Input, Key};
use crate::session::{Battle, Health, Session};
use crate::ui::text::countdown;
use crate::ui::{Hint, Theme, Tone};

const SECOND: Duration = Duration::from_secs(1);
const HURRY: Duration = Duration::from_secs(10);

/// What the page shows.
pub(in crate::app) struct Facts<'a> {
    pub(in crate::app) context: Context<'a>,
    pub(in crate::app) battle: &'a Battle,
    room: &'a Room,
    /// Whether the link is down, so that nobody here knows if the clock is running.
    is_adrift: bool,
}

impl<'a> Facts<'a> {
    /// The facts, if the session is following a match.
    pub(in crate::app) fn of(session: &'a Session, theme: &'a Theme) -> Option<Self> {
        let (battle, room) = (session.battle()?, session.room()?);
        let context = Context {
            viewer: battle.viewer,
            names: session.names(),
            company: Company::of(battle.viewer, &room.seats),
            status: battle.status(),
            outcome: battle.outcome.as_ref(),
            theme,
        };
        let is_adrift = !matches!(session.health(), Health::Up { .. });
        Some(Self { context, battle, room, is_adrift })
    }

    /// How many watch, which tells a spectator that they are one.
    fn gallery(&self) -> Option<Span<'static>> {
        let (text, tone) = match (self.room.you, self.room.spectators) {
            (Some(_), 0) => return None,
            (Some(_), all) => (format!("{all} watching"), Tone::Muted),
            (None, 0 | 1) => ("watching".into(), Tone::Accent),
            (None, all) => (format!("watching with {}", all - 1), Tone::Accent),
        };
        Some(Span::styled(text, self.context.theme.tone(tone)))
    }

    /// When a countdown on the top line next changes.
    pub(in crate::app) fn next_tick(&self, now: Instant) -> Option<Instant> {
        let status = self.context.status;
        let left = match status.clock {
            _ if self.context.outcome.is_some() => return None,
            Clock::Running { .. } => self.battle.time_left(now)?,
            Clock::Off | Clock::Paused { .. } => {
                let held = status.seats.iter().filter_map(|seat| seat.held_secs).max()?;
                (SECOND * held).saturating_sub(self.battle.age(now))
            }
        };
        let into_second = Duration::from_nanos(left.subsec_nanos().into());
        (!left.is_zero()).then(|| now + if into_second.is_zero() { SECOND } else { into_second })
    }
}

pub(in crate::app) struct BattlePage {
    title: &'static str,
    pub(in crate::app) screen: Box<dyn AnyScreen>,
    /// The headline of a result that the player has put aside to see what it covers.
    put_aside: Option<&'static str>,
}

impl BattlePage {
    pub(in crate::app) fn new(title: &'static str, screen: Box<dyn AnyScreen>) -> Self {
        Self { title, screen, put_aside: None }
    }

    fn summary(&self, facts: &Facts) -> Option<Summary> {
        Summary::of(&facts.context, &*self.screen, facts.room)
            .filter(|_| !self.screen.is_animating())
    }

    fn shows(&self, summary: &Summary) -> bool {
        self.put_aside != Some(summary.headline)
    }

    pub(in crate::app) fn handle(&mut self, facts: &Facts, input: &Input) -> Option<Action> {
        let key = if let Input::Key(key) = input { Some(key.folded()) } else { None };
        let is_over = facts.context.outcome.is_some();
        match (self.summary(facts), key) {
            (Some(summary), Some(Key::Tab)) => {
                self.put_aside = self.shows(&summary).then_some(summary.headline);
                return None;
            }
            (Some(_), Some(Key::Char('r'))) if is_over && facts.room.you.is_some() => {
                return Some(Action::Request(ClientMessage::Rematch));
            }
            (Some(_), Some(Key::Char('s'))) if is_over => {
                return Some(Action::Review(Showing::Statistics));
            }
            (Some(_), Some(Key::Char('v'))) if is_over => {
                return Some(Action::Review(Showing::Replay));
            }
            (Some(_), Some(Key::Esc)) => return Some(Action::Show(Topic::MatchMenu)),
            // The key that ended the match is often pressed once more, and must not hide the result.
            (Some(_), Some(Key::Enter | Key::Char(' '))) => return None,
            _ => {}
        }
        match self.screen.handle(&facts.context, input) {
            Reaction::Ignored => (key == Some(Key::Esc)).then_some(Action::Show(Topic::MatchMenu)),
            Reaction::Handled | Reaction::Rewind => None,
            Reaction::Submit { orders, ready } => Some(Action::Submit { orders, ready }),
            Reaction::Refuse(reason) => Some(Action::Refuse(reason)),
        }
    }

    /// Draws the match, and returns the place of its log.
    pub(in crate::app) fn draw(&mut self, facts: &Facts, area: Rect, buf: &mut Buffer) -> Rect {
        let log = self.screen.draw(&facts.context, area, buf);
        if let Some(summary) = self.summary(facts).filter(|summary| self.shows(summary)) {
            let foot = Rect { y: area.bottom() - result::HEIGHT, height: result::HEIGHT, ..area };
            // The log's own place hides nothing of the boards.
            let fits = log.height >= result::HEIGHT && log.width >= result::WIDTH;
            summary.draw(
                facts.context.theme,
                if fits { log.intersection(area) } else { foot },
                buf,
            );
        }
        log
    }

    pub(in crate::app) fn hints(&self, facts: &Facts) -> Vec<Hint> {
        let Some(summary) = self.summary(facts) else { return self.screen.hints(&facts.context) };
        let can_ask = facts.context.outcome.is_some()
            && facts.room.you.is_some()
            && !result::has_asked(facts.room);
        let tab = if self.shows(&summary) { "hide" } else { "result" };
        let rematch = can_ask.then(|| Hint::key(Key::Char('r'), "r", "rematch"));
        let review =
            [Hint::key(Key::Char('s'), "s", "stats"), Hint::key(Key::Char('v'), "v", "replay")];
        let review = review.into_iter().filter(|_| facts.context.outcome.is_some());
        rematch.into_iter().chain(review).chain([Hint::key(Key::Tab, "Tab", tab)]).collect()
    }

    /// The game and its stage, the players, and the call to act with the clock and `link`.
    pub(in crate::app) fn top_line(
        &self,
        facts: &Facts,
        link: Span<'static>,
        width: u16,
        now: Instant,
    ) -> [Line<'static>; 3] {
        let Facts { context, battle, .. } = facts;
        let theme = context.theme;
        let mut right = self.call(facts, now);
        right.extend(facts.gallery().into_iter().flat_map(|count| [count, "  ".into()]));
        right.push_span(link);
        let stage = self.screen.stage(context);
        let roster = Roster {
            names: &context.names,
            seats: &context.status.seats,
            you: context.viewer.seat(),
            age: battle.age(now),
            is_over: context.outcome.is_some(),
        };
        let room = usize::from(width).saturating_sub(right.width() + top_line::SPACING);
        let mut parts = [Line::default(), Line::default(), right];
        for detail in Detail::descending() {
            let title = [Span::styled(self.title, Modifier::BOLD), theme.separator().into()];
            parts[0] = title.into_iter().filter(|_| detail.titled).collect();
            parts[0].push_span(stage.clone());
            parts[1] = roster.line(detail, theme);
            if parts[0].width() + parts[1].width() <= room {
                break;
            }
        }
        parts
    }

    fn call(&self, facts: &Facts, now: Instant) -> Line<'static> {
        let Facts { context, battle, .. } = facts;
        let theme = context.theme;
        let must_act = battle.activity() == Activity::Planning;
        let (prompt, style) = match self.summary(facts) {
            Some(summary) => (summary.headline.into(), theme.tone(summary.tone).bold()),
            None if must_act => (format!(" {} ", self.screen.prompt(context)), theme.highlight()),
            None => (String::new(), Style::new()),
        };
        let clock = battle.time_left(now).filter(|_| context.outcome.is_none()).map(|left| {
            if facts.is_adrift {
                return Span::styled("-:--", theme.tone(Tone::Muted));
            }
            let (mark, tone) = match context.status.clock {
                Clock::Paused { .. } => (" paused", Tone::Warning),
                _ if must_act && left <= HURRY => ("!", Tone::Bad),
                _ => ("", Tone::Plain),
            };
            Span::styled(format!("{}{mark}", countdown(left)), theme.tone(tone).bold())
        });
        let parts =
            (!prompt.is_empty()).then(|| Span::styled(prompt, style)).into_iter().chain(clock);
        parts.flat_map(|part| [part, "  ".into()]).collect()
    }
}
