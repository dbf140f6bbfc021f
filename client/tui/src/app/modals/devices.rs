//! The devices that play under the player's name on this server.

use ironwake_connection::session::SessionEvent;
use ironwake_shared::protocol::{ClientMessage, Device, DeviceId, DeviceRequest, Devices};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::Modal;
use crate::app::action::{Action, ModalKind};
use crate::input::Input;
use crate::ui::text::ago;
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};

const WIDTH: u16 = 72;
const ABOUT: &str = "Each of these plays here as you, with your name, ratings and matches.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Add,
    TypeCode,
    Device(DeviceId),
}

#[derive(Default)]
pub(crate) struct DevicesModal {
    devices: Option<Devices>,
    /// The one that has been chosen once, and is removed if it is chosen again.
    marked: Option<DeviceId>,
    menu: Menu<Item>,
}

impl DevicesModal {
    pub(crate) fn request(request: DeviceRequest) -> Action {
        Action::Request(ClientMessage::Devices(request))
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let row = |Device { id, kind, idle_secs }: &Device| {
            let row = Row::item(Item::Device(*id), if kind.is_empty() { "unknown" } else { kind });
            match idle_secs {
                None => row.note("this one").enabled(false),
                Some(_) if self.marked == Some(*id) => {
                    row.note("Enter again removes it").tone(Tone::Bad)
                }
                Some(secs) => row.note(format!("last here {}; Enter removes it", ago(*secs))),
            }
        };
        let mut rows = vec![
            Row::item(Item::Add, "Add a device"),
            Row::item(Item::TypeCode, "Type a code from another device"),
            Row::heading("Devices"),
        ];
        rows.extend(self.devices.iter().flat_map(|it| &it.list).map(row));
        rows
    }

    fn note(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let Some(code) = self.devices.as_ref().and_then(|it| it.code) else {
            return Card::prose(ABOUT, theme.tone(Tone::Muted), width);
        };
        let how = format!(
            "On the other device, type this under Your devices, or where a name is asked for, or as \
             the ssh user. It works once, for {} minutes. Whoever has it becomes you.",
            Devices::CODE_MINUTES
        );
        let code = Line::styled(code.to_string(), theme.tone(Tone::Accent).bold()).centered();
        [vec![code, Line::default()], Card::prose(&how, theme.tone(Tone::Plain), width)].concat()
    }
}

impl Modal for DevicesModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let chosen = self.menu.handle(&self.rows(), input).map(|(item, _)| item);
        let marked = self.marked.take_if(|_| input.is_press());
        match chosen? {
            Item::Add => Some(Self::request(DeviceRequest::Add)),
            Item::TypeCode => Some(Action::Open(ModalKind::LinkCode)),
            Item::Device(id) if marked == Some(id) => {
                Some(Self::request(DeviceRequest::Remove(id)))
            }
            Item::Device(id) => {
                self.marked = Some(id);
                None
            }
        }
    }

    fn handle_session_event(&mut self, event: &SessionEvent) {
        if let SessionEvent::Devices(devices) = event {
            self.devices = Some(devices.clone());
        }
    }

    fn releases_mouse(&self) -> bool {
        self.devices.as_ref().is_some_and(|it| it.code.is_some())
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        let (rows, note) = (self.rows(), self.note(width, theme));
        let mut card =
            Card::open("Your devices", (width, rows.len() + note.len() + 3), theme, area, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take_all_but(note.len() + 2), buf);
        card.take(1);
        card.write(&note, buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        Hint::for_menu(theme)
    }
}
