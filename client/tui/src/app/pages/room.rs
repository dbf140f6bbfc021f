//! A room that is waiting for its seats to fill.

use ironwake_shared::Seat;
use ironwake_shared::game::{Info, Level};
use ironwake_shared::protocol::{ClientMessage, Invite, Occupant, Room};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::score;
use crate::app::action::{Action, DialogKind};
use crate::app::env::Env;
use crate::app::settings_form::{self, Solo};
use crate::input::{Input, Key};
use crate::ui::text::{columns, wrap};
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};
use ironwake_connection::session::{Session, SshLine, Target};

const WIDTH: u16 = 80;
const HELP_ROWS: usize = 2;
const COPY_SSH: Key = Key::Char('s');
const OCCUPANTS: [Option<Level>; 4] =
    [None, Some(Level::Easy), Some(Level::Normal), Some(Level::Hard)];

/// What the page shows.
pub(crate) struct Model<'a> {
    room: &'a Room,
    game: &'static Info,
    /// Offline there is none.
    invite: Option<Invite>,
    ssh: Option<SshLine>,
    host_key: Option<&'a str>,
    theme: &'a Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Copy,
    Seat(Seat),
    Visibility,
    Setting(usize),
}

#[derive(Default)]
pub(crate) struct RoomPage {
    menu: Menu<Item>,
    /// Where the invite was drawn; a click on it copies it.
    invite: Rect,
    /// Likewise for the ssh line.
    ssh: Rect,
}

impl<'a> Model<'a> {
    /// The model, if the session is in a room.
    pub(crate) fn of(session: &'a Session, env: &'a Env) -> Option<Self> {
        let room = session.room()?;
        let game = &env.game(&room.game)?.info;
        let (ssh, host_key) = (session.ssh_line(), session.ssh_host_key());
        Some(Self { room, game, invite: session.invite(), ssh, host_key, theme: &env.theme })
    }

    fn is_host(&self) -> bool {
        self.room.host.is_some() && self.room.host == self.room.you
    }

    fn is_watching(&self) -> bool {
        self.room.you.is_none()
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let copy = self.invite.as_ref().map(|_| Row::item(Item::Copy, "Copy the invite"));
        let mut rows = Vec::from_iter(copy);
        rows.push(Row::heading("Seats"));
        let seats = Seat::all(self.room.seats.len()).zip(&self.room.seats);
        rows.extend(seats.map(|(seat, occupant)| self.seat_row(seat, occupant)));
        rows.extend(score::line(self.room).map(|score| Row::text(score).tone(Tone::Good)));
        rows.push(Row::heading("Settings"));
        let visibility = Row::item(Item::Visibility, "Room");
        let choices =
            settings_form::rows(self.game, &self.room.settings, Solo::Settled, Item::Setting);
        let choices = choices
            .into_iter()
            .chain([visibility.value(settings_form::visibility(self.room.public))]);
        // A guest can move through these too, to read what each means and to scroll.
        rows.extend(choices.map(|row| if self.is_host() { row } else { row.fixed() }));
        rows
    }

    fn seat_row(&self, seat: Seat, occupant: &Occupant) -> Row<Item> {
        let is = |who: Option<Seat>| who == Some(seat);
        let row = |label: &str| Row::item(Item::Seat(seat), label).enabled(self.is_host());
        let row = match occupant {
            Occupant::Empty if self.is_watching() => {
                let row = Row::item(Item::Seat(seat), "Empty seat");
                return row.note("waiting; Enter takes it").tone(Tone::Muted);
            }
            Occupant::Empty | Occupant::Gone { .. } => {
                let note =
                    if self.is_host() { "waiting; Enter seats a computer" } else { "waiting" };
                return row("Empty seat").note(note).tone(Tone::Muted);
            }
            Occupant::Computer { name, level } => row(name).value(format!("computer, {level}")),
            Occupant::Player { name, here, bot, .. } => {
                let marks = [
                    ("bot", *bot),
                    ("you", is(self.room.you)),
                    ("host", is(self.room.host)),
                    ("away", !here),
                ];
                let marks: Vec<_> = marks.iter().filter(|it| it.1).map(|it| it.0).collect();
                Row::text(&**name).note(marks.join(", "))
            }
        };
        row.tone(Tone::Player(seat))
    }

    fn help(&self, item: Option<&Item>) -> &'static str {
        match item {
            Some(&Item::Setting(index)) => self.game.settings.get(index).map_or("", |it| it.help),
            Some(Item::Visibility) => settings_form::VISIBILITY_HELP,
            _ if self.is_watching() => {
                "You are watching. The match starts once every seat is taken."
            }
            _ => "The match starts by itself once every seat is taken and everyone is here.",
        }
    }

    fn copy(&self) -> Option<Action> {
        self.invite.as_ref().map(|invite| Action::Copy(invite.to_string()))
    }

    fn copy_ssh(&self) -> Option<Action> {
        self.ssh.as_ref().map(|line| Action::Copy(line.to_string()))
    }

    /// The ssh line, which likewise is never cut, with a warning unless the invite has the same.
    fn ssh_invitation(&self, is_roomy: bool, width: u16) -> Vec<Line<'static>> {
        let Some(line) = &self.ssh else { return Vec::new() };
        let reach = line.gateway.reach();
        let is_said = self.invite.as_ref().is_some_and(|invite| invite.server.reach() == reach);
        let caveat = reach.caveat().filter(|_| !is_said).map(|caveat| format!(" ({caveat})"));
        let caveat = Span::styled(caveat.unwrap_or_default(), self.theme.tone(Tone::Warning));
        let mut lines = Vec::from_iter(is_roomy.then(Line::default));
        lines.push(Line::from_iter(["With nothing installed, they can run".into(), caveat]));
        let parts = wrap(&line.to_string(), width.saturating_sub(4)).into_iter();
        lines.extend(
            parts.map(|part| Span::styled(format!("  {part}  "), self.theme.highlight()).into()),
        );
        let host_key = self.host_key.map(|key| format!("Host key {key}"));
        lines.extend(host_key.map(|key| Line::styled(key, self.theme.tone(Tone::Muted))));
        lines.into_iter().map(Line::centered).collect()
    }

    /// The invite and how to use it. However long it is, it wraps and is never cut.
    fn invitation(&self, is_roomy: bool, width: u16) -> Vec<Line<'static>> {
        let Some(invite) = &self.invite else { return Vec::new() };
        let caveat = invite.server.reach().caveat().map(|caveat| format!(" ({caveat})"));
        let caveat = Span::styled(caveat.unwrap_or_default(), self.theme.tone(Tone::Warning));
        let mut lines = vec![Line::from_iter(["Send this invite to a friend".into(), caveat])];

        let mut parts = wrap(&invite.to_string(), width.saturating_sub(4));
        let command = match parts.len() {
            // Brackets are a pattern to a shell.
            1 if invite.server.host().contains(':') => format!("ironwake join \"{invite}\""),
            1 => format!("ironwake join {invite}"),
            _ => "ironwake join INVITE".into(),
        };
        let banner = usize::from(parts.first().map_or(0, |part| columns(part))) + 4;
        if is_roomy && parts.len() == 1 {
            parts = vec![String::new(), parts.remove(0), String::new()];
        }
        let large = |part| Span::styled(format!("{part:^banner$}"), self.theme.highlight()).into();
        lines.extend(parts.iter().map(large));
        let command = wrap(&command, width).into_iter();
        lines.extend(command.map(|part| Line::styled(part, self.theme.tone(Tone::Muted))));
        lines.into_iter().map(Line::centered).collect()
    }
}

impl RoomPage {
    pub(crate) fn handle(&mut self, model: &Model, input: &Input) -> Option<Action> {
        match *input {
            Input::Key(key) if key.folded() == Key::Char('c') => return model.copy(),
            Input::Click(at) if self.invite.contains(at) => return model.copy(),
            Input::Key(key) if key.folded() == COPY_SSH => return model.copy_ssh(),
            Input::Click(at) if self.ssh.contains(at) => return model.copy_ssh(),
            _ => {}
        }
        let Room { settings, public, seats, .. } = model.room;
        let rows = model.rows();
        if let Some(&Item::Setting(index)) = self.menu.selected(&rows).filter(|_| model.is_host())
            && let Some(settings) = settings_form::typed(model.game, settings, index, input)
        {
            return Some(Action::Request(ClientMessage::Configure { settings, public: *public }));
        }
        let message = match self.menu.handle(&rows, input)? {
            (Item::Copy, _) => return model.copy(),
            (Item::Seat(_), _) if model.is_watching() => {
                return Some(Action::GoTo(Target::Room(model.room.code)));
            }
            _ if !model.is_host() => {
                return Some(Action::Refuse("Only the host can change the room.".into()));
            }
            (Item::Seat(seat), step) => {
                let level = match seats.get(seat.index())? {
                    Occupant::Computer { level, .. } => *step.through(&OCCUPANTS, &Some(*level))?,
                    _ => return Some(Action::Dialog(DialogKind::SeatComputer(seat))),
                };
                ClientMessage::SeatComputer { seat, level }
            }
            (Item::Visibility, _) => {
                ClientMessage::Configure { settings: settings.clone(), public: !public }
            }
            (Item::Setting(index), step) => ClientMessage::Configure {
                settings: settings_form::stepped(model.game, settings, Solo::Settled, index, step)?,
                public: *public,
            },
        };
        Some(Action::Request(message))
    }

    pub(crate) fn draw(&mut self, model: &Model, area: Rect, buf: &mut Buffer) {
        let theme = model.theme;
        let wanted = model.invite.as_ref().map_or(0, |invite| columns(&invite.to_string()) + 22);
        let width = wanted.max(WIDTH).min(area.width);
        let rows = model.rows();
        let ssh_rows = if model.ssh.is_some() { 4 } else { 0 };
        let is_roomy = usize::from(area.height) >= rows.len() + ssh_rows + HELP_ROWS + 9;
        let invitation = model.invitation(is_roomy, width.saturating_sub(6));
        let ssh = model.ssh_invitation(is_roomy, width.saturating_sub(6));
        let help = model.help(self.menu.selected(&rows));
        let help = Card::prose(help, theme.tone(Tone::Muted), width);
        let height = invitation.len() + ssh.len() + rows.len() + HELP_ROWS + 2;
        let mut title = format!("{} room {}", model.game.title, model.room.code);
        if let watching @ 1.. = model.room.spectators {
            title = format!("{title}{}{watching} watching", theme.separator());
        }
        let mut card = Card::open(&title, (width, height), theme, area, buf);

        self.invite = card.write(&invitation, buf);
        self.ssh = card.write(&ssh, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take_all_but(HELP_ROWS + 1), buf);
        card.take(1);
        card.write(&help, buf);
    }

    pub(crate) fn hints(model: &Model) -> Vec<Hint> {
        let theme = model.theme;
        let copy = model.invite.as_ref().map(|_| Hint::key(Key::Char('c'), "c", "copy invite"));
        let change = model.is_host().then(|| Hint::left_right(theme, "change"));
        let ssh = model.ssh.as_ref().map(|_| Hint::key(COPY_SSH, "s", "copy ssh"));
        copy.into_iter().chain(ssh).chain([Hint::up_down(theme, "move")]).chain(change).collect()
    }
}
