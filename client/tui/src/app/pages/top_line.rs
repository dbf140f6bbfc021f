//! The line above every page of a server: where the player is, and how the link stands.

use ironwake_connection::session::{LinkState, Session};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::connect::ServerChoice;
use crate::ui::{Theme, Tone};

/// The columns that the margins and the gaps between the three parts take.
pub(super) const SPACING: usize = 6;
const SLOW_MS: u128 = 250;

/// The state of the link, in a few columns.
pub(crate) fn link(server: &ServerChoice, session: &Session, theme: &Theme) -> Span<'static> {
    let (up, down) = theme.glyph(('●', '○'), ('*', '!'));
    let (text, tone) = match (session.link_state(), server) {
        (LinkState::Connecting, _) => (format!("{down} connecting"), Tone::Muted),
        (LinkState::Down { cause, .. }, _) if cause.is_awaiting_host() => {
            (format!("{down} asking"), Tone::Muted)
        }
        (LinkState::Down { .. }, _) => (format!("{down} reconnecting"), Tone::Bad),
        (LinkState::Closed(_), _) => (format!("{down} not connected"), Tone::Bad),
        (LinkState::Up { .. }, ServerChoice::Offline { .. }) => ("offline".into(), Tone::Muted),
        (LinkState::Up { .. }, ServerChoice::Hosted { .. }) => {
            (format!("{up} hosting"), Tone::Good)
        }
        (LinkState::Up { round_trip: None }, _) => (format!("{up} online"), Tone::Good),
        (LinkState::Up { round_trip: Some(time) }, _) => {
            let ms = time.as_millis().max(1);
            (format!("{up} {ms} ms"), if ms < SLOW_MS { Tone::Good } else { Tone::Warning })
        }
    };
    Span::styled(text, theme.tone(tone))
}

/// The three parts outside a match: the server, nothing, and the player's name with the link.
pub(crate) fn outside_match(
    server: &ServerChoice,
    session: &Session,
    theme: &Theme,
) -> [Line<'static>; 3] {
    let mut place = Line::from(Span::styled("Ironwake", Modifier::BOLD));
    if let ServerChoice::Remote { address, .. } = server {
        let address = session.address().unwrap_or(address.first());
        place.push_span(format!("{}{address}", theme.separator()));
    }
    let name = session.welcome().map(|welcome| format!("{}  ", welcome.name));
    let name = Span::styled(name.unwrap_or_default(), theme.tone(Tone::Accent));
    [place, Line::default(), Line::from_iter([name, link(server, session, theme)])]
}

/// Draws three parts, of which `right` is the last to be cut.
pub(crate) fn draw([left, middle, right]: [Line; 3], row: Rect, buf: &mut Buffer) {
    let width = |line: &Line| u16::try_from(line.width()).unwrap_or(u16::MAX);
    let [rest, right_area] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(width(&right))])
            .spacing(2)
            .areas(row.inner(Margin::new(1, 0)));
    let [left_area, between] =
        Layout::horizontal([Constraint::Length(width(&left)), Constraint::Fill(1)])
            .spacing(2)
            .areas(rest);
    // In the middle of the window where it fits, so that it stays put as its neighbours change.
    let centred = row.centered_horizontally(Constraint::Length(width(&middle)));
    middle.render(centred.clamp(between), buf);
    left.render(left_area, buf);
    right.render(right_area, buf);
}
