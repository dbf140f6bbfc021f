//! The games and servers on this network, and those where the player has been, under the field for an invite.

use ironwake_shared::protocol::{Address, Destination};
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
    pub(super) const HEIGHT: usize = 8;

    /// The list, unless it would never have anything in it.
    pub(super) fn new(env: &Env) -> Option<Self> {
        let mut list = Self { rows: Vec::new(), menu: Menu::default() };
        list.set_hosts(&[], env);
        (!list.rows.is_empty()).then_some(list)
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
        let recent = |server: &Address| {
            let request = ConnectRequest::join(Destination::Server(server.clone().into()));
            Row::item(Action::Connect(request), server.to_string())
        };
        let nearby =
            env.preferences.nearby.then(|| with_heading(hosts.iter().filter_map(row).collect()));
        self.rows = nearby.unwrap_or_default();
        self.rows.extend(env.profile.recent.first().map(|_| Row::heading("Recent servers")));
        self.rows.extend(env.profile.recent.iter().map(recent));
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
