//! The chat panel: what has been said here, and the line that the player is typing.

use ironwake_connection::session::Session;
use ironwake_shared::protocol::{Audience, ChatLine};
use ironwake_shared::{Seat, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::app::action::{Action, SocialAction};
use crate::app::env::Env;
use crate::input::{Input, Key};

use crate::ui::text::{columns, shorten, wrap};
use crate::ui::{Field, Hint, Theme, Tone};

/// The least that the panel takes, its border included.
const MIN_WIDTH: u16 = 39;
const MIN_HEIGHT: u16 = 5;
/// The columns by which the rest of a long line is set in, so that it cannot pass for another's.
const HANGING_INDENT: u16 = 2;

#[derive(Default)]
pub(crate) struct ChatPanel {
    field: Field,
    is_typing: bool,
    /// The latest line sent, until the server has passed it on or refused it.
    unconfirmed: Option<Text>,
    /// How many rows the player has scrolled back.
    scrolled: usize,
    /// Where the panel was last drawn.
    area: Rect,
}

impl ChatPanel {
    pub(crate) fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(crate) fn open(&mut self) {
        self.is_typing = true;
    }

    /// Gives the keys back to the page, and keeps what was typed for next time.
    pub(crate) fn close(&mut self) {
        (self.is_typing, self.scrolled) = (false, 0);
    }

    /// Typing goes on in mid-line, so that the rest does not become orders on the new page.
    pub(crate) fn handle_page_change(&mut self) {
        self.is_typing &= !self.field.text().is_empty();
        self.scrolled = 0;
    }

    /// The line that was typed is on its way.
    pub(crate) fn handle_sent(&mut self, text: Text) {
        (self.field, self.unconfirmed, self.scrolled) = (Field::default(), Some(text), 0);
    }

    /// One of the player's own lines has come back from the server.
    pub(crate) fn confirm(&mut self, text: &Text) {
        self.unconfirmed.take_if(|sent| sent == text);
    }

    /// Puts back a line that reached nobody, ahead of whatever has been typed since.
    pub(crate) fn restore(&mut self, text: &Text) {
        self.confirm(text);
        self.field = match self.field.text() {
            "" => Field::holding(text),
            since => Field::holding(&format!("{text} {since}")),
        };
    }

    /// The link is down, and may have taken a line with it.
    pub(crate) fn restore_unconfirmed(&mut self) {
        if let Some(text) = self.unconfirmed.take() {
            self.restore(&text);
        }
    }

    /// Whether `input` is for the panel rather than for the page.
    pub(crate) fn wants(&self, input: &Input) -> bool {
        match *input {
            _ if self.is_typing => true,
            Input::Key(key) => key.folded() == Key::Char('t'),
            Input::Click(at) | Input::Scroll(at, _) => self.area.contains(at),
            _ => false,
        }
    }

    pub(crate) fn handle(&mut self, input: &Input) -> Option<Action> {
        let page = usize::from(self.area.height.saturating_sub(3)).max(1);
        match *input {
            Input::Scroll(_, notches) => {
                self.scrolled = self.scrolled.saturating_add_signed(-isize::from(notches));
            }
            _ if !self.is_typing => self.open(),
            Input::Key(Key::Up) => self.scrolled += 1,
            Input::Key(Key::PageUp) => self.scrolled += page,
            Input::Key(Key::Down) => self.scrolled = self.scrolled.saturating_sub(1),
            Input::Key(Key::PageDown) => self.scrolled = self.scrolled.saturating_sub(page),
            Input::Key(Key::Tab) => return Some(SocialAction::ShowMutes.into()),
            Input::Key(Key::Enter) => match self.field.text().trim() {
                "" => self.close(),
                line => return Some(SocialAction::Say(line.into()).into()),
            },
            Input::Key(Key::Esc) => self.close(),
            Input::Click(at) if !self.area.contains(at) => self.close(),
            _ => self.field.handle(input),
        }
        None
    }

    /// The hint for the key that starts typing.
    pub(crate) fn open_hint() -> Hint {
        Hint::new(Key::Char('t'), "talk")
    }

    pub(crate) fn hints(theme: &Theme) -> Vec<Hint> {
        let (send, mute) = (Hint::new(Key::Enter, "send"), Hint::new(Key::Tab, "mute"));
        vec![send, Hint::up_down(theme, "read back"), mute]
    }

    /// Draws the panel in `area`, or hides it if there is none. Returns the cursor while typing.
    pub(crate) fn draw(
        &mut self,
        session: &Session,
        env: &Env,
        area: Option<Rect>,
        buf: &mut Buffer,
    ) -> Option<Position> {
        self.area = area.unwrap_or_default();
        let (area, theme) = (area?, &env.theme);
        let inner = area.inner(Margin::new(2, 1));
        let mut places = inner.rows();
        let entry = places.next_back()?;
        let height = usize::from(inner.height - 1);
        let rows = visible_lines(session, env)
            .rev()
            .flat_map(|line| rows(line, session, theme, inner.width).rev());
        let rows: Vec<_> = rows.take(self.scrolled + height).collect();
        self.scrolled = self.scrolled.min(rows.len().saturating_sub(height));

        let notes = [
            (env.profile.mutes.everyone, "everyone is muted"),
            (self.scrolled > 0, "earlier lines"),
        ];
        let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note));
        let title = ["Chat"].into_iter().chain(notes).collect::<Vec<_>>().join(theme.separator());
        let border = if self.is_typing { Tone::Accent } else { Tone::Muted };
        Clear.render(area, buf);
        theme.panel(&title).border_style(theme.tone(border)).render(area, buf);
        rows.iter().skip(self.scrolled).zip(places.rev()).for_each(|(row, at)| row.render(at, buf));
        self.draw_entry(theme, entry, buf)
    }

    fn draw_entry(&mut self, theme: &Theme, row: Rect, buf: &mut Buffer) -> Option<Position> {
        let prompt = theme.glyph("› ", "> ");
        if self.is_typing {
            Span::styled(prompt, theme.tone(Tone::Accent).bold()).render(row, buf);
            let rest = Rect { x: row.x + 2, width: row.width.saturating_sub(2), ..row };
            return Some(self.field.draw_line(theme, rest, buf));
        }
        let draft = Some(self.field.text()).filter(|draft| !draft.is_empty());
        let text = format!("{prompt}{}", draft.unwrap_or("Press t to talk"));
        Span::styled(shorten(&text, row.width, theme), theme.tone(Tone::Muted)).render(row, buf);
        None
    }
}

/// The chat of the player's room or lobby, without the lines of muted players.
pub(crate) fn visible_lines<'a>(
    session: &'a Session,
    env: &'a Env,
) -> impl DoubleEndedIterator<Item = &'a ChatLine> {
    let is_visible = |from| session.is_called(from) || !env.profile.mutes.hides_chat_from(from);
    session.chat().iter().filter(move |line| is_visible(&line.from))
}

/// The panel's place in a match: that of the `log`, which hides nothing of the boards.
pub(crate) fn over_log(log: Rect, body: Rect) -> Rect {
    if log.width >= MIN_WIDTH && log.height >= MIN_HEIGHT {
        log.intersection(body)
    } else {
        Rect { y: body.bottom() - MIN_HEIGHT, height: MIN_HEIGHT, ..body }
    }
}

/// Shares `body` between a room's card and the panel, which a small window shows only if it
/// `is_wanted`.
pub(crate) fn beside_card(body: Rect, card_height: u16, is_wanted: bool) -> (Rect, Option<Rect>) {
    const CARD: Size = Size::new(80, 23);
    const ROOMY_HEIGHT: u16 = 10;
    let height = match body.height.saturating_sub(CARD.height) {
        spare @ MIN_HEIGHT.. => spare.min(ROOMY_HEIGHT),
        _ if is_wanted => MIN_HEIGHT,
        _ => return (body, None),
    };
    let both = body
        .centered_vertically(Constraint::Max(card_height.max(CARD.height).saturating_add(height)));
    let [card, chat] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(both);
    (card, Some(chat.centered_horizontally(Constraint::Max(CARD.width))))
}

/// What stands before a line of chat, and in which tone.
pub(crate) fn speaker(line: &ChatLine, session: &Session) -> (String, Tone) {
    let seats = session.room().map_or(&[][..], |room| &room.seats);
    let seat = Seat::all(seats.len()).zip(seats).find(|(_, it)| it.name() == Some(&line.from));
    match (line.audience, seat) {
        (Audience::Spectators, _) => (format!("{} (watching):", line.from), Tone::Muted),
        (_, Some((seat, _))) => (format!("{}:", line.from), Tone::Player(seat)),
        (_, None) => (format!("{}:", line.from), name_tone(&line.from, session)),
    }
}

/// The colour of a name outside a room, which is the same wherever the name stands.
pub(crate) fn name_tone(name: &Text, session: &Session) -> Tone {
    /// The seats whose colours differ from the player's own and from muted text.
    const COLOURS: u8 = 4;
    match name.bytes().fold(0, u8::wrapping_add) % COLOURS {
        _ if session.is_called(name) => Tone::Accent,
        colour => Tone::Player(Seat(colour)),
    }
}

fn rows(
    line: &ChatLine,
    session: &Session,
    theme: &Theme,
    width: u16,
) -> impl DoubleEndedIterator<Item = Line<'static>> + use<> {
    let (speaker, tone) = speaker(line, session);
    let speaker = shorten(&speaker, width.saturating_sub(4), theme);
    let text = line.text.trim();
    let first = wrap(text, width.saturating_sub(columns(&speaker) + 1)).into_iter().next();
    let first = first.unwrap_or_default();
    let rest =
        wrap(text.strip_prefix(&first).unwrap_or_default(), width.saturating_sub(HANGING_INDENT));
    let first = [Span::styled(speaker, theme.tone(tone).bold()), " ".into(), first.into()];
    let hung = |row: String| Line::from(format!("{}{row}", " ".repeat(HANGING_INDENT.into())));
    [Line::from_iter(first)].into_iter().chain(rest.into_iter().map(hung))
}
