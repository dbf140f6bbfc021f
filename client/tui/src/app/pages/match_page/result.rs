//! How a match ended for this player, and what can follow.

use ironwake_shared::game::{Departure, Ending, Outcome, Verdict};
use ironwake_shared::protocol::{NextMatch, Occupant, Room};
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, games};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::best_score::BestScore;
use super::rating_changes;
use crate::app::pages::score;
use crate::app::settings_form;
use crate::games::{AnyScreen, Context};
use crate::ui::text::shorten;
use crate::ui::{Card, Theme, Tone};

/// The least that the result takes as a strip, its border included.
pub(super) const WIDTH: u16 = 78;
pub(super) const HEIGHT: u16 = 6;
/// Its rows in a narrow window, where its sentences wrap.
pub(super) const NARROW_HEIGHT: u16 = 9;

pub(super) struct ResultCard {
    pub(super) headline: String,
    pub(super) tone: Tone,
    /// Changes to ratings and to the best score.
    gains: Vec<Span<'static>>,
    why: String,
    pub(super) next: String,
    pub(super) score: Option<String>,
}

impl ResultCard {
    /// The card, once the match is over or the player is out of it.
    pub(super) fn of(
        context: &Context,
        screen: &dyn AnyScreen,
        room: &Room,
        best: Option<BestScore>,
    ) -> Option<Self> {
        // At one keyboard, both players read it.
        let you = context.viewer.seat().filter(|_| !room.settings.is_hot_seat());
        let Some(outcome) = context.outcome else {
            return (context.status.activity(you?) == Activity::Out).then(|| Self {
                headline: "You are out".into(),
                tone: Tone::Bad,
                gains: Vec::new(),
                why: "The others fight on.".into(),
                next: "Press Tab to watch, or Esc to leave.".into(),
                score: None,
            });
        };
        let mut why = why(outcome, context, screen);
        let mut gains = rating_changes::changes(room, context.theme);
        let points = you.and_then(|seat| outcome.score(seat)).map(|score| score.points);
        gains
            .extend(best.zip(points).and_then(|(best, points)| best.remark(points, context.theme)));
        if let Some(points) = outcome.solo_points() {
            let (headline, tone) = (format!("Score {points}"), Tone::Good);
            gains.splice(..0, screen.par().map(|par| format!("  Par is {par}.").into()));
            let next = restart(room, screen.map_number(context).is_some()).into();
            return Some(Self { headline, tone, gains, why, next, score: None });
        }
        let (headline, tone) = match you.and_then(|seat| outcome.verdict(seat)) {
            Some(Verdict::Win) => ("You win", Tone::Good),
            Some(Verdict::Loss) => ("You lose", Tone::Bad),
            Some(Verdict::Draw) => ("Draw", Tone::Warning),
            None => ("Match over", Tone::Accent),
        };
        if you.is_none() {
            let winner = outcome.winner().and_then(|seat| context.names.get(seat.index()));
            why = winner.map_or(format!("A draw. {why}"), |name| format!("{name} wins. {why}"));
        }
        let headline = headline.into();
        Some(Self { headline, tone, gains, why, next: rematch(room), score: score::line(room) })
    }

    pub(super) fn draw(&self, theme: &Theme, area: Rect, buf: &mut Buffer) {
        let style = theme.tone(self.tone).add_modifier(Modifier::BOLD | Modifier::REVERSED);
        let mut lines = vec![Line::from(Span::styled(format!("    {}    ", self.headline), style))];
        let width = usize::from(area.width.saturating_sub(Card::SIDES));
        for gain in self.gains.iter().cloned() {
            match lines.last_mut().filter(|line| line.width() + gain.width() <= width) {
                Some(line) => line.push_span(gain),
                None => lines
                    .push(Span::styled(gain.content.trim_start().to_owned(), gain.style).into()),
            }
        }
        lines.extend(Card::prose(&self.why, theme.tone(Tone::Plain), area.width));
        lines.push(Line::default());
        let next = Card::prose(&self.next, theme.tone(Tone::Accent), area.width);
        let rows = usize::from(area.height).saturating_sub(2);
        lines.truncate(rows.saturating_sub(next.len()));
        let lines: Vec<_> = lines.into_iter().chain(next).map(Line::centered).collect();
        let title =
            shorten(self.score.as_deref().unwrap_or_default(), area.width.saturating_sub(4), theme);
        let mut card = Card::open(&title, (area.width, rows), theme, area, buf);
        card.take(rows.saturating_sub(lines.len()).div_ceil(2));
        card.write(&lines, buf);
    }
}

fn why(outcome: &Outcome, context: &Context, screen: &dyn AnyScreen) -> String {
    let (seats, departure) = match &outcome.ending {
        Ending::Played => return screen.explain(context),
        Ending::Abandoned => return "Nobody came back to the match.".into(),
        Ending::Agreed => return "The players agreed to a draw.".into(),
        Ending::Left { seats, why } => (seats, why),
    };
    let name = |&seat: &Seat| match context.names.get(seat.index()) {
        _ if context.viewer.seat() == Some(seat) => "You",
        name => name.map_or("?", |name| name),
    };
    let deed = match departure {
        Departure::Resigned => "resigned",
        Departure::StayedAway => "stayed away too long",
        Departure::MissedRounds => "let too many rounds run out",
    };
    format!("{} {deed}.", list(&seats.iter().map(name).collect::<Vec<_>>()))
}

/// Whether this player has asked for a rematch.
pub(super) fn has_asked(room: &Room) -> bool {
    let own = room.you.and_then(|seat| room.seats.get(seat.index()));
    matches!(own, Some(Occupant::Player { rematch: true, .. }))
}

fn restart(room: &Room, can_repeat_map: bool) -> &'static str {
    match room.you {
        Some(_) if can_repeat_map => "Press r to try this map again, or n for a new one.",
        Some(_) => "Press r to play on a new map.",
        None => "Stay, and you will see any further try.",
    }
}

fn rematch(room: &Room) -> String {
    let others = Seat::all(room.seats.len()).zip(&room.seats).filter(|it| Some(it.0) != room.you);
    let (mut keen, mut awaited, mut gone) = (Vec::new(), Vec::new(), Vec::new());
    for (_, occupant) in others {
        match occupant {
            Occupant::Player { name, rematch: true, .. } => keen.push(&**name),
            Occupant::Player { name, .. } => awaited.push(&**name),
            Occupant::Gone { name } => gone.push(&**name),
            Occupant::Empty | Occupant::Computer { .. } | Occupant::Challenged { .. } => {}
        }
    }
    // Any more names would not fit on the line.
    let few = |names: &[&str]| match names.len() {
        ..=2 => list(names),
        many => format!("{many} players"),
    };
    let next = room.proposals.next.as_ref();
    if let Some(next) = next.filter(|_| !has_asked(room)) {
        let name = room.seats.get(next.by.index()).and_then(Occupant::name).map_or("?", |it| it);
        let how = if room.you.is_some() { ": press r" } else { "" };
        format!("{name} proposes {}{how}.", terms(next))
    } else if room.you.is_none() {
        match (&keen[..], &awaited[..]) {
            ([], []) => "The players have left.".into(),
            ([], _) => "Stay, and you will see any rematch.".into(),
            (keen, _) => format!("{} asked for a rematch.", few(keen)),
        }
    } else if has_asked(room) {
        format!(
            "Waiting for {} to accept {}.",
            few(&awaited),
            next.map_or("a rematch".into(), terms)
        )
    } else if !keen.is_empty() {
        format!("{} asked for a rematch: press r.", few(&keen))
    } else if !gone.is_empty() {
        format!("{} left. Press r to reopen the room.", few(&gone))
    } else if !room.rating_changes.is_empty() {
        "Press r for a rematch, which is not rated, or e to play something else.".into()
    } else {
        "Press r for a rematch, or e to play something else.".into()
    }
}

fn terms(next: &NextMatch) -> String {
    match games::find(&next.game) {
        Ok(game) => settings_form::terms(&game.info, &next.settings),
        Err(_) => "a game that this Ironwake lacks".into(),
    }
}

fn list(names: &[&str]) -> String {
    match names {
        [] => "the others".into(),
        [only] => (*only).into(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}
