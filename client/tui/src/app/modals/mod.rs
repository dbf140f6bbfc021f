//! What opens over a page and takes all input until it closes: forms, dialogs and help.

mod copy;
mod devices;
mod dialog;
mod help;
mod history;
mod leaderboard;
mod my_games;
mod nearby;
mod preferences;
mod prompt;
mod qr;
mod replay;
mod setup;
mod stack;
mod statistics;

use std::time::Instant;

use ironwake_connection::session::SessionEvent;
use ironwake_shared::reach::NearbyHost;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub(super) use self::copy::CopyModal;
pub(super) use self::devices::DevicesModal;
pub(super) use self::dialog::Dialog;
pub(super) use self::help::Help;
pub(super) use self::history::History;
pub(super) use self::leaderboard::Leaderboard;
pub(super) use self::my_games::MyGamesModal;
pub(super) use self::preferences::PreferencesModal;
pub(super) use self::prompt::Prompt;
pub(super) use self::qr::QrModal;
pub(super) use self::replay::ReplayModal;
pub(super) use self::setup::{Purpose, Setup};
pub(super) use self::stack::ModalStack;
pub(super) use self::statistics::StatisticsModal;
use super::action::Action;
use super::env::Env;
use crate::input::Input;
use crate::ui::{Hint, NARROW, Theme};

pub(crate) trait Modal: Send {
    /// Acts on anything but Esc, which closes every modal.
    fn handle(&mut self, input: &Input) -> Option<Action>;

    /// Takes in an event from the server, if the modal is waiting for one.
    fn handle_session_event(&mut self, _event: &SessionEvent) {}

    /// Whether it wants to be told of the hosts on this network.
    fn lists_nearby(&self) -> bool {
        false
    }

    /// Takes in those hosts.
    fn handle_nearby(&mut self, _hosts: &[NearbyHost], _env: &Env) {}

    /// Whether it wants the player's seats to be followed.
    fn lists_games(&self) -> bool {
        false
    }

    /// Reads what it shows from `env`, after every event while it is on top.
    fn refresh(&mut self, _env: &Env) {}

    /// Whether the mouse is left to the terminal, to select text with.
    fn releases_mouse(&self) -> bool {
        false
    }

    /// Draws the modal, and returns where the cursor belongs if it takes typing.
    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position>;

    /// The keys that work now, apart from Esc.
    fn hints(&self, theme: &Theme) -> Vec<Hint>;

    /// The fewest columns in which it can be drawn.
    fn min_width(&self) -> u16 {
        NARROW
    }

    /// Whether the modal takes the top line too, and hides the page.
    fn fills_window(&self) -> bool {
        false
    }

    /// Takes Esc for itself, to leave a mode, or returns false and is closed.
    fn handle_esc(&mut self) -> bool {
        false
    }

    /// Takes the time, before every event while it is on top.
    fn tick(&mut self, _now: Instant) {}

    /// When it will next change by itself.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Whether `?` opens the help from here.
    fn allows_help(&self) -> bool {
        false
    }

    /// Whether `action` is an answer to this modal, which closes once it has been given.
    fn has_choice(&self, _action: &Action) -> bool {
        false
    }

    /// Shows why what the modal asked for failed, or returns false if it has no place for that.
    fn show_error(&mut self, _reason: &str) -> bool {
        false
    }
}
