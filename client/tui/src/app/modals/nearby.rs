//! The games and servers on this network, under the field for an invite.

use ironwake_shared::reach::{Listing, NearbyHost};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::action::Action;
use crate::app::env::Env;
use crate::connect::ConnectRequest;
use crate::input::{Input, Key};
use crate::ui::{Menu, Row, Theme, Tone};

pub(super) struct NearbyList {
    rows: Vec<Row<Action>>,
    menu: Menu<Action>,
}

impl NearbyList {
    /// The list scrolls, so that the field stays put as hosts come and go.
    pub(super) const HEIGHT: usize = 6;

    pub(super) fn new() -> Self {
        Self { rows: with_heading(Vec::new()), menu: Menu::default() }
    }

    pub(super) fn set_hosts(&mut self, hosts: &[NearbyHost], env: &Env) {
        let row = |host: &NearbyHost| {
            let what = match &host.announcement.listing {
                Listing::Room(game) => format!("{} room", env.game_title(game)),
                _ => "server".into(),
            };
            let row =
                Row::item(Action::Connect(ConnectRequest::nearby(host)?), &*host.announcement.name);
            Some(row.note(format!("{what} at {}", host.addresses.first())))
        };
        self.rows = with_heading(hosts.iter().filter_map(row).collect());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.menu.selected(&self.rows).is_none()
    }

    /// Letters are the field's, and so is Enter once it `has_text`.
    pub(super) fn handle(&mut self, input: &Input, has_text: bool) -> Option<Action> {
        match input {
            Input::Key(Key::Up | Key::Down | Key::Tab | Key::Enter) if !has_text => {}
            Input::Key(_) | Input::Paste(_) => return None,
            _ => {}
        }
        Some(self.menu.handle(&self.rows, input)?.0)
    }

    pub(super) fn draw(&mut self, has_text: bool, theme: &Theme, area: Rect, buf: &mut Buffer) {
        self.menu.show_selection(!has_text);
        self.menu.draw(&self.rows, theme, area, buf);
    }
}

fn with_heading(mut rows: Vec<Row<Action>>) -> Vec<Row<Action>> {
    if rows.is_empty() {
        rows.push(
            Row::text("No game yet. A friend who hosts one will appear here.").tone(Tone::Muted),
        );
    }
    rows.insert(0, Row::heading("On this network"));
    rows
}
