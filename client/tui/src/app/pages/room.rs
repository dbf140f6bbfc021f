//! A room that is waiting for its seats to fill.

use ironwake_shared::Seat;
use ironwake_shared::game::{Info, Level};
use ironwake_shared::protocol::{ClientMessage, JoinRequest, Occupant, Room, join_command};
use ironwake_shared::reach::{ReachStatus, Step};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::invitation::{self, Density};
use super::score;
use crate::app::action::{Action, DialogKind};
use crate::app::env::Env;
use crate::app::settings_form::{self, Edit, Solo};
use crate::connect::Internet;
use crate::input::{Input, Key};
use crate::preferences::Preferences;
use crate::ui::text::columns;
use crate::ui::{Card, Hint, Menu, Row, Tone};
use ironwake_connection::session::{Invitation, Session, Target};

const WIDTH: u16 = 80;
const BORDERS: usize = 2;
/// Enough to see the seats.
const MIN_MENU_ROWS: usize = 5;
const COPY: Key = Key::Char('c');
const COPY_LINK: Key = Key::Char('l');
const QR_CODE: Key = Key::Char('q');
const COPY_SSH: Key = Key::Char('s');
const INTERNET: Key = Key::Char('i');
const ADMIT: Key = Key::Char('y');
const REFUSE: Key = Key::Char('n');
const OCCUPANTS: [Option<Level>; 4] =
    [None, Some(Level::Easy), Some(Level::Normal), Some(Level::Hard)];

/// What the page shows.
pub(crate) struct Model<'a> {
    room: &'a Room,
    game: &'static Info,
    /// Offline there is none.
    invitation: Option<Invitation>,
    join_request: Option<&'a JoinRequest>,
    /// Only for a room on the player's own server.
    reach: Option<&'a ReachStatus>,
    env: &'a Env,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Copy,
    Internet,
    Remember,
    Seat(Seat),
    Fill,
    Visibility,
    Setting(usize),
}

#[derive(Default)]
pub(crate) struct RoomPage {
    menu: Menu<Item>,
    /// Where the invite was drawn; a click on it copies it.
    invite: Rect,
    /// Likewise for the link and the ssh line.
    link: Rect,
    ssh: Rect,
}

impl<'a> Model<'a> {
    /// The model, if the session is in a room.
    pub(crate) fn of(session: &'a Session, is_hosting: bool, env: &'a Env) -> Option<Self> {
        let room = session.room()?;
        let game = &env.game(&room.game)?.info;
        let (invitation, join_request) = (session.invitation(), session.join_requests().first());
        let reach = env.reach.as_ref().filter(|_| is_hosting);
        Some(Self { room, game, invitation, join_request, reach, env })
    }

    /// The rows that the page would like to have in `area`.
    pub(crate) fn wanted_height(&self, area: Rect) -> u16 {
        let rows = self.height(self.width(area), Density::Roomy, self.rows().len());
        rows.try_into().unwrap_or(u16::MAX)
    }

    fn width(&self, area: Rect) -> u16 {
        let command = self.invitation.as_ref().map_or(0, |it| columns(&join_command(&it.invite)));
        command.saturating_add(Card::SIDES).max(WIDTH).min(area.width)
    }

    fn height(&self, width: u16, density: Density, menu_rows: usize) -> usize {
        let header: usize = self.header(width, density).iter().map(Vec::len).sum();
        BORDERS + header + 1 + menu_rows + help_rows(density)
    }

    /// The invite, the link, the ssh line, and whatever else the host should know.
    fn header(&self, width: u16, density: Density) -> [Vec<Line<'static>>; 4] {
        let (theme, width) = (&self.env.theme, width.saturating_sub(Card::SIDES));
        let Some(shared) = &self.invitation else { return Default::default() };
        let mut news = match (self.join_request, self.reach) {
            (Some(request), _) => invitation::join_request(request, width, theme),
            (None, Some(reach)) => invitation::internet(reach, width, self.env),
            (None, None) => Vec::new(),
        };
        if !news.is_empty() && density != Density::Tight {
            news.insert(0, Line::default());
        }
        let invite = invitation::invite(shared, density, width, theme);
        let link = invitation::link(shared, density, width, theme);
        // A key still copies the ssh line where the seats need its rows.
        let has_ssh = link.is_empty() || density != Density::Tight || width + Card::SIDES >= WIDTH;
        let ssh = if has_ssh { invitation::ssh(shared, density, width, theme) } else { Vec::new() };
        [invite, link, ssh, news]
    }

    fn is_host(&self) -> bool {
        self.room.host.is_some() && self.room.host == self.room.you
    }

    fn is_watching(&self) -> bool {
        self.room.you.is_none()
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let copy = self.invitation.as_ref().map(|_| Row::item(Item::Copy, "Copy the invite"));
        let mut rows = Vec::from_iter(copy);
        rows.extend(self.reach.map(|reach| {
            if reach.router == Step::Off && reach.tunnel == Step::Off {
                return Row::item(Item::Internet, "Open to the internet");
            }
            let value = if self.is_remembered(reach) { "yes" } else { "no" };
            Row::item(Item::Remember, "Remember this choice").value(value)
        }));
        rows.push(Row::heading("Seats"));
        let can_fill = self.is_host() && empty_seats(self.room).len() > 1;
        rows.extend(can_fill.then(|| Row::item(Item::Fill, "Fill with computers")));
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
            Occupant::Challenged { name } => {
                Row::text(&**name).note("challenged; has yet to answer")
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
            Some(Item::Internet) => {
                "Asks your router to let friends in. They still need the invite, and it closes when you leave."
            }
            Some(Item::Remember) => {
                "Opens every room that you host to the internet, as this one is."
            }
            Some(Item::Visibility) => settings_form::VISIBILITY_HELP,
            _ if self.is_watching() => {
                "You are watching. The match starts once every seat is taken."
            }
            _ if self.room.settings.is_slow() => {
                "The match starts once every seat is taken, even if you have left. It will be under My games."
            }
            _ => "The match starts by itself once every seat is taken and everyone is here.",
        }
    }

    fn copy(&self) -> Option<Action> {
        Some(Action::Copy(self.invitation.as_ref()?.message(self.game.title)))
    }

    fn link(&self) -> Option<String> {
        self.invitation.as_ref()?.links.first().cloned()
    }

    fn copy_ssh(&self) -> Option<Action> {
        Some(Action::Copy(self.invitation.as_ref()?.ssh.first()?.to_string()))
    }

    /// The router is asked at once. A tunnel involves a stranger's machine, so it takes a dialog.
    fn open_to_internet(&self) -> Option<Action> {
        Some(match self.reach?.router {
            Step::Off => Action::OpenToInternet(Internet { router: true, tunnel: None }),
            _ => Action::Dialog(DialogKind::Internet),
        })
    }

    fn is_remembered(&self, reach: &ReachStatus) -> bool {
        let Preferences { internet, tunnel, .. } = self.env.preferences;
        (internet || reach.router == Step::Off) && (tunnel || reach.tunnel == Step::Off)
    }

    fn toggle_remembered(&self) -> Option<Action> {
        let reach = self.reach?;
        let wants = |step: &Step| !self.is_remembered(reach) && *step != Step::Off;
        let (internet, tunnel) = (wants(&reach.router), wants(&reach.tunnel));
        Some(Action::SetPreferences(Preferences {
            internet,
            tunnel,
            ..self.env.preferences.clone()
        }))
    }

    fn answer(&self, admit: bool) -> Option<Action> {
        Some(Action::Request(ClientMessage::AnswerJoinRequest { id: self.join_request?.id, admit }))
    }
}

pub(crate) fn empty_seats(room: &Room) -> Vec<Seat> {
    let seats = Seat::all(room.seats.len()).zip(&room.seats);
    let empty = seats.filter(|(_, it)| matches!(it, Occupant::Empty | Occupant::Gone { .. }));
    empty.map(|(seat, _)| seat).collect()
}

/// A gap and two lines of help, which are the first thing to go.
fn help_rows(density: Density) -> usize {
    if density == Density::Tight { 0 } else { 3 }
}

impl RoomPage {
    pub(crate) fn handle(&mut self, model: &Model, input: &Input) -> Option<Action> {
        match (input.shortcut(), input) {
            (Some(COPY), _) => return model.copy(),
            (Some(COPY_LINK), _) => return model.link().map(Action::Copy),
            (Some(QR_CODE), _) => return model.link().map(Action::ShowQrCode),
            (Some(COPY_SSH), _) => return model.copy_ssh(),
            (Some(INTERNET), _) => return model.open_to_internet(),
            (Some(key @ (ADMIT | REFUSE)), _) if model.join_request.is_some() => {
                return model.answer(key == ADMIT);
            }
            (_, &Input::Click(at)) if self.invite.contains(at) => return model.copy(),
            (_, &Input::Click(at)) if self.link.contains(at) => {
                return model.link().map(Action::Copy);
            }
            (_, &Input::Click(at)) if self.ssh.contains(at) => return model.copy_ssh(),
            _ => {}
        }
        let Room { settings, public, seats, .. } = model.room;
        let rows = model.rows();
        let configure = |Edit { settings, refusal }| {
            let request =
                settings.map(|settings| ClientMessage::Configure { settings, public: *public });
            request.map(Action::Request).or(refusal.map(Action::Refuse))
        };
        if let Some(&Item::Setting(index)) = self.menu.selected(&rows).filter(|_| model.is_host())
            && let Some(edit) = settings_form::typed(model.game, settings, index, input)
        {
            return configure(edit);
        }
        let message = match self.menu.handle(&rows, input)? {
            (Item::Copy, _) => return model.copy(),
            (Item::Internet, _) => return model.open_to_internet(),
            (Item::Remember, _) => return model.toggle_remembered(),
            (Item::Seat(_), _) if model.is_watching() => {
                return Some(Action::GoTo(Target::Room(model.room.code)));
            }
            _ if !model.is_host() => {
                return Some(Action::Refuse("Only the host can change the room.".into()));
            }
            (Item::Seat(seat), step) => {
                let level = match seats.get(seat.index())? {
                    Occupant::Computer { level, .. } => *step.through(&OCCUPANTS, &Some(*level))?,
                    _ => return Some(Action::Dialog(DialogKind::SeatComputer(Some(seat)))),
                };
                ClientMessage::SeatComputer { seat, level }
            }
            (Item::Fill, _) => return Some(Action::Dialog(DialogKind::SeatComputer(None))),
            (Item::Visibility, _) => {
                ClientMessage::Configure { settings: settings.clone(), public: !public }
            }
            (Item::Setting(index), step) => {
                return configure(settings_form::stepped(
                    model.game,
                    settings,
                    Solo::Settled,
                    index,
                    step,
                ));
            }
        };
        Some(Action::Request(message))
    }

    pub(crate) fn draw(&mut self, model: &Model, area: Rect, buf: &mut Buffer) {
        let (theme, rows, width) = (&model.env.theme, model.rows(), model.width(area));
        let fits = |density, rows| model.height(width, density, rows) <= area.height.into();
        let density = if fits(Density::Roomy, rows.len()) {
            Density::Roomy
        } else if fits(Density::Normal, MIN_MENU_ROWS) {
            Density::Normal
        } else {
            Density::Tight
        };
        let help = model.help(self.menu.selected(&rows));
        let help = Card::prose(help, theme.tone(Tone::Muted), width);
        let mut title = format!("{} room {}", model.game.title, model.room.code);
        if let watching @ 1.. = model.room.spectators {
            title = format!("{title}{}{watching} watching", theme.separator());
        }
        let height = model.height(width, density, rows.len()) - BORDERS;
        let mut card = Card::open(&title, (width, height), theme, area, buf);

        let [invite, link, ssh, news] = model.header(width, density);
        self.invite = card.write(&invite, buf);
        self.link = card.write(&link, buf);
        self.ssh = card.write(&ssh, buf);
        card.write(&news, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take_all_but(help_rows(density)), buf);
        card.take(1);
        card.write(&help, buf);
    }

    pub(crate) fn hints(model: &Model) -> Vec<Hint> {
        let (theme, is_asked) = (&model.env.theme, model.join_request.is_some());
        let hints = [
            is_asked.then(|| Hint::new(ADMIT, "let in")),
            is_asked.then(|| Hint::new(REFUSE, "refuse")),
            model.copy().map(|_| Hint::new(COPY, "copy invite")),
            model.reach.map(|_| Hint::new(INTERNET, "internet")),
            model.link().map(|_| Hint::new(QR_CODE, "QR code")),
            model.link().map(|_| Hint::new(COPY_LINK, "copy link")),
            model.copy_ssh().map(|_| Hint::new(COPY_SSH, "copy ssh")),
            Some(Hint::up_down(theme, "move")),
            model.is_host().then(|| Hint::left_right(theme, "change")),
        ];
        hints.into_iter().flatten().collect()
    }
}
