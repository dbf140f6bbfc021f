//! The frame around any game's screen: the top line, and the result.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::{ClientMessage, Room};
use ironwake_shared::round::{Activity, Clock, Submission};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::best::Best;
use super::result::{self, Summary};
use super::roster::{Detail, Roster};
use super::top_line;
use crate::app::action::{Action, Map, Topic};
use crate::app::archive::Showing;
use crate::app::tempo::{Motion, Tempo};
use crate::games::{AnyScreen, Context, Opponents, Reaction};
use crate::input::{Input, Key};
use crate::ui::text::countdown;
use crate::ui::{Hint, Theme, Tone};
use ironwake_connection::session::{LinkState, MatchState, Session};

const SECOND: Duration = Duration::from_secs(1);
const HURRY: Duration = Duration::from_secs(10);
/// The most players whom the top line names however tight it is.
const MOST_NAMED: usize = 6;

/// What the page shows.
pub(in crate::app) struct Facts<'a> {
    pub(in crate::app) context: Context<'a>,
    pub(in crate::app) battle: &'a MatchState,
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
            opponents: Opponents::of(battle.viewer, &room.seats),
            status: battle.status(),
            outcome: battle.outcome.as_ref(),
            theme,
        };
        let is_adrift = !matches!(session.link_state(), LinkState::Up { .. });
        Some(Self { context, battle, room, is_adrift })
    }

    /// Whether the player has the room's only seat.
    pub(in crate::app) fn is_solo(&self) -> bool {
        self.room.you.is_some() && self.room.settings.is_solo()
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
    /// What keeps time, if the rounds flow by themselves.
    pub(in crate::app) tempo: Option<Tempo>,
    /// The headline of a result that the player has put aside to see what it covers.
    put_aside: Option<String>,
    /// Set once it is known that the player's score counts.
    pub(in crate::app) best: Option<Best>,
    /// Whether a restart can bring this map back.
    pub(in crate::app) can_repeat_map: bool,
}

impl BattlePage {
    pub(in crate::app) fn new(
        title: &'static str,
        screen: Box<dyn AnyScreen>,
        facts: &Facts,
    ) -> Self {
        let context = &facts.context;
        let is_own =
            context.opponents == Opponents::Computers && context.status.clock == Clock::Off;
        let tempo = screen.round_interval(context).map(|beat| Tempo::new(beat, is_own));
        let can_repeat_map = screen.map_number(context).is_some();
        Self { title, screen, tempo, put_aside: None, best: None, can_repeat_map }
    }

    /// What to send now, in a game whose rounds flow.
    pub(in crate::app) fn due(
        &mut self,
        facts: &Facts,
        is_looking: bool,
        now: Instant,
    ) -> Option<Submission> {
        let (tempo, round) = (self.tempo.as_mut()?, facts.context.status.round);
        let is_awaited = facts.battle.activity() == Activity::Planning && !facts.is_adrift;
        let orders = if is_awaited && tempo.motion() == Motion::Poised {
            let first = self.screen.take_orders(&facts.context)?;
            tempo.start();
            Some(first)
        } else if tempo.is_due(is_awaited.then_some(round), is_looking, now) {
            self.screen.take_orders(&facts.context)
        } else {
            return None;
        };
        Some(Submission { round, orders, ready: true })
    }

    fn summary(&self, facts: &Facts) -> Option<Summary> {
        Summary::of(&facts.context, &*self.screen, facts.room, self.best.as_ref())
            .filter(|_| !self.screen.is_animating())
    }

    fn shows(&self, summary: &Summary) -> bool {
        self.put_aside.as_ref() != Some(&summary.headline)
    }

    pub(in crate::app) fn handle(&mut self, facts: &Facts, input: &Input) -> Option<Action> {
        let key = if let Input::Key(key) = input { Some(key.folded()) } else { None };
        let is_over = facts.context.outcome.is_some();
        match (self.summary(facts), key) {
            (Some(summary), Some(Key::Tab)) => {
                self.put_aside = self.shows(&summary).then_some(summary.headline);
                return None;
            }
            (Some(_), Some(Key::Char('r'))) if facts.is_solo() => {
                return Some(Action::Restart(Map::Same));
            }
            (Some(_), Some(Key::Char('n'))) if facts.is_solo() => {
                return Some(Action::Restart(Map::New));
            }
            (None, Some(Key::Char('r'))) if facts.is_solo() => {
                return Some(Action::Show(Topic::Restart));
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
            Reaction::Ignored if key == Some(Key::Esc) => Some(Action::Show(Topic::MatchMenu)),
            Reaction::Ignored => {
                self.tempo.as_mut()?.handle(key?);
                None
            }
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
            let place = if fits { log.intersection(area) } else { foot };
            summary.draw(facts.context.theme, self.screen.result_place().unwrap_or(place), buf);
        }
        log
    }

    pub(in crate::app) fn hints(&self, facts: &Facts) -> Vec<Hint> {
        let Some(summary) = self.summary(facts) else {
            let restart = facts.is_solo().then(|| Hint::key(Key::Char('r'), "r", "restart"));
            return self.playing_hints(facts).into_iter().chain(restart).collect();
        };
        let can_ask = facts.context.outcome.is_some()
            && facts.room.you.is_some()
            && !result::has_asked(facts.room);
        let tab = if self.shows(&summary) { "hide" } else { "result" };
        let rematch = if facts.is_solo() {
            let new = self.can_repeat_map.then(|| Hint::key(Key::Char('n'), "n", "new map"));
            [Hint::key(Key::Char('r'), "r", "again")].into_iter().chain(new).collect()
        } else {
            Vec::from_iter(can_ask.then(|| Hint::key(Key::Char('r'), "r", "rematch")))
        };
        let review =
            [Hint::key(Key::Char('s'), "s", "stats"), Hint::key(Key::Char('v'), "v", "replay")];
        let review = review.into_iter().filter(|_| facts.context.outcome.is_some());
        rematch.into_iter().chain(review).chain([Hint::key(Key::Tab, "Tab", tab)]).collect()
    }

    fn playing_hints(&self, facts: &Facts) -> Vec<Hint> {
        /// A narrow window drops hints from the end, and the pause should outlast most.
        const PAUSE_RANK: usize = 2;
        let mut hints = self.screen.hints(&facts.context);
        if let Some((pause, speed)) = self.tempo.as_ref().and_then(Tempo::hints) {
            hints.insert(hints.len().min(PAUSE_RANK), pause);
            hints.extend(speed);
        }
        hints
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
        if let Some(best) = self
            .best
            .as_ref()
            .and_then(|best| best.score)
            .filter(|_| facts.is_solo() && context.outcome.is_none())
        {
            right.push_span(Span::styled(format!("best {best}  "), theme.tone(Tone::Accent)));
        }
        right.push_span(link);
        let stage = self.screen.stage(context);
        let roster = Roster {
            names: &context.names,
            seats: &context.status.seats,
            you: context.viewer.seat(),
            age: battle.age(now),
            is_over: context.outcome.is_some(),
            flows: self.tempo.is_some(),
        };
        let room = usize::from(width).saturating_sub(right.width() + top_line::SPACING);
        let mut parts = [Line::default(), Line::default(), right];
        let is_crowd = context.names.len() > MOST_NAMED;
        for detail in Detail::descending().filter(|detail| detail.titled || !is_crowd) {
            let title = [Span::styled(self.title, Modifier::BOLD), theme.separator().into()];
            parts[0] = title.into_iter().filter(|_| detail.titled).collect();
            parts[0].push_span(stage.clone());
            parts[1] = roster.line(detail, theme);
            if parts[0].width() + parts[1].width() <= room {
                return parts;
            }
        }
        // A crowd's names would be cut off, so its game is left to list them.
        if is_crowd {
            let playing = context.status.seats.iter().filter(|it| it.activity != Activity::Out);
            parts[1] =
                Line::styled(format!("{} players", playing.count()), theme.tone(Tone::Muted));
        }
        parts
    }

    /// Why the rounds stand still, or else their speed.
    fn flowing_call(&self, tempo: &Tempo, context: &Context) -> Line<'static> {
        let theme = context.theme;
        let halt = match (tempo.motion(), context.status.clock) {
            (Motion::Poised, _) => Some(self.screen.prompt(context)),
            (Motion::Paused, _) | (_, Clock::Paused { .. }) => Some("PAUSED"),
            (Motion::Running, _) => None,
        };
        let halt = halt.map(|halt| Span::styled(format!(" {halt} "), theme.highlight()));
        let speed = tempo.speed(theme).map(|speed| Span::styled(speed, theme.tone(Tone::Muted)));
        halt.into_iter().chain(speed).flat_map(|part| [part, "  ".into()]).collect()
    }

    fn call(&self, facts: &Facts, now: Instant) -> Line<'static> {
        let Facts { context, battle, .. } = facts;
        let theme = context.theme;
        if let Some(tempo) = self.tempo.as_ref().filter(|_| self.summary(facts).is_none()) {
            return self.flowing_call(tempo, context);
        }
        let must_act = battle.activity() == Activity::Planning;
        let (prompt, style) = match self.summary(facts) {
            Some(summary) => (summary.headline, theme.tone(summary.tone).bold()),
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
