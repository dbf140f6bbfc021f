//! What the top line says of a match.

use std::time::{Duration, Instant};

use ironwake_connection::session::ProposalNews;
use ironwake_shared::protocol::Proposal;
use ironwake_shared::round::{Activity, Clock};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::auto_advance::{AutoAdvance, RunState};
use super::best_score::BestScore;
use super::roster::{Detail, Roster};
use super::{MatchPage, Model};
use crate::app::pages::top_line;
use crate::ui::text::countdown;
use crate::ui::{Tone, WIDE};

const LOW_TIME: Duration = Duration::from_secs(10);
/// The most players whom the top line names however tight it is.
const MAX_NAMED: usize = 6;

impl Model<'_> {
    /// A mark for each proposal that is open.
    fn proposals(&self) -> impl Iterator<Item = Span<'static>> {
        let open =
            Proposal::ALL.into_iter().filter(|&it| !self.room.proposals.agreed(it).is_empty());
        open.map(|it| {
            Span::styled(
                format!("{}?  ", ProposalNews::noun(it)),
                self.context.theme.tone(Tone::Warning),
            )
        })
    }

    /// How many watch, which tells a spectator that they are one.
    fn spectator_count(&self) -> Option<Span<'static>> {
        let (text, tone) = match (self.room.you, self.room.spectators) {
            (Some(_), 0) => return None,
            (Some(_), all) => (format!("{all} watching"), Tone::Muted),
            (None, 0 | 1) => ("watching".into(), Tone::Accent),
            (None, all) => (format!("watching with {}", all - 1), Tone::Accent),
        };
        Some(Span::styled(text, self.context.theme.tone(tone)))
    }
}

impl MatchPage {
    /// The game and its stage, the players, and the call to act with the clock and `link`.
    pub(crate) fn top_line(
        &self,
        model: &Model,
        link: Span<'static>,
        width: u16,
        now: Instant,
    ) -> [Line<'static>; 3] {
        let Model { context, state, .. } = model;
        let theme = context.theme;
        let mut right = self.prompt_and_clock(model, now);
        right.extend(model.proposals());
        right.extend(model.spectator_count().into_iter().flat_map(|count| [count, "  ".into()]));
        let is_solo_under_way = model.is_solo() && context.outcome.is_none();
        if let (Some(BestScore(Some(best))), true) = (self.best, is_solo_under_way) {
            right.push_span(Span::styled(format!("best {best}  "), theme.tone(Tone::Accent)));
        }
        // A narrow window has room only for the sign of the link, which is its first character.
        let sign = Span::styled(link.content.chars().take(1).collect::<String>(), link.style);
        right.push_span(if width < WIDE && link.content.contains(' ') { sign } else { link });
        let stage = self.screen.stage(context);
        let roster = Roster {
            context,
            age: state.age(now),
            auto_advances: self.auto_advances(),
            is_unhurried: model.is_unhurried(),
        };
        let room = usize::from(width).saturating_sub(right.width() + top_line::SPACING);
        let mut parts = [Line::default(), Line::default(), right];
        let has_many_players = context.names.len() > MAX_NAMED;
        for detail in Detail::descending().filter(|detail| detail.titled || !has_many_players) {
            let title = [Span::styled(self.game.title, Modifier::BOLD), theme.separator().into()];
            parts[0] = title.into_iter().filter(|_| detail.titled).collect();
            parts[0].push_span(stage.clone());
            parts[1] = roster.line(detail);
            if parts[0].width() + parts[1].width() <= room {
                return parts;
            }
        }
        if width < WIDE {
            parts[1] = Line::default();
        }
        // So many names would be cut off, so the game is left to list them.
        if has_many_players {
            let playing = context.status.seats.iter().filter(|it| it.activity != Activity::Out);
            parts[1] =
                Line::styled(format!("{} players", playing.count()), theme.tone(Tone::Muted));
        }
        parts
    }

    /// Why the rounds are halted, or else their speed.
    fn auto_advance_status(&self, auto_advance: &AutoAdvance, model: &Model) -> Line<'static> {
        let (context, theme) = (&model.context, model.context.theme);
        let halt = match (auto_advance.run_state, context.status.clock) {
            (RunState::NotStarted, _) => Some(self.screen.prompt(context)),
            (RunState::Paused, _) | (_, Clock::Paused { .. }) => Some("PAUSED"),
            (RunState::Running, _) => {
                (auto_advance.is_own && self.is_reading(model)).then_some("PAUSED")
            }
        };
        let halt = halt.map(|halt| Span::styled(format!(" {halt} "), theme.highlight()));
        let speed =
            auto_advance.speed(theme).map(|speed| Span::styled(speed, theme.tone(Tone::Muted)));
        halt.into_iter().chain(speed).flat_map(|part| [part, "  ".into()]).collect()
    }

    fn prompt_and_clock(&self, model: &Model, now: Instant) -> Line<'static> {
        let Model { context, state, .. } = model;
        let theme = context.theme;
        let result = self.result(model);
        if let (Some(auto_advance), None) = (&self.auto_advance, &result) {
            return self.auto_advance_status(auto_advance, model);
        }
        let must_act = state.activity() == Activity::Planning;
        let call = || Span::styled(format!(" {} ", self.screen.prompt(context)), theme.highlight());
        let prompt = match result {
            Some(card) => Some(Span::styled(card.headline, theme.tone(card.tone).bold())),
            None => must_act.then(call),
        };
        let clock = state.time_left(now).filter(|_| context.outcome.is_none()).map(|left| {
            if model.is_link_down {
                return Span::styled("-:--", theme.tone(Tone::Muted));
            }
            let (mark, tone) = match context.status.clock {
                Clock::Paused { .. } => (" paused", Tone::Warning),
                _ if must_act && left <= LOW_TIME => ("!", Tone::Bad),
                _ => ("", Tone::Plain),
            };
            Span::styled(format!("{}{mark}", countdown(left)), theme.tone(tone).bold())
        });
        prompt.into_iter().chain(clock).flat_map(|part| [part, "  ".into()]).collect()
    }
}
