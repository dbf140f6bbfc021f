//! The menus and warnings that depend on where the player is.

use ironwake_shared::Seat;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::{Address, ClientMessage, Pin};
use ironwake_shared::round::AbsenceRule;

use super::action::{Action, Map, Topic};
use super::archive::Showing;
use super::company::Social;
use super::sheets::Dialog;
use super::stay::{Spot, Stay};
use super::{ProfileSummary, claim};
use crate::connect::{ConnectRequest, ServerChoice};
use crate::games::Opponents;
use crate::profile::Bookmark;

const HOSTING: &str = "You are the host, so nobody can play or join here while you are gone.";
const SOLO_ENDS: &str = "This game ends with the score that you have now.";

pub(super) fn match_menu(stay: &Stay, home: &ProfileSummary) -> Dialog {
    let mut menu = Dialog::new("Menu", "").choice("Back to the match", Action::Close);
    if let Some(claim) = stay.session.claim() {
        menu = menu.choice(claim::label(&claim), Action::Show(Topic::Claim));
    }
    let is_over = matches!(stay.spot(), Spot::Match { is_over: true, .. });
    if stay.is_solo() {
        menu = with_restarts(menu, stay);
    } else if is_over && !stay.session.is_watching() {
        menu = menu.choice("Rematch", Action::Request(ClientMessage::Rematch));
    }
    if is_over {
        menu = menu.choice("Statistics", Action::Review(Showing::Statistics));
        menu = menu.choice("Watch the replay", Action::Review(Showing::Replay));
    }
    menu = menu.choice("Help and rules", Action::Show(Topic::Help));
    menu = menu.choice("Settings", Action::Show(Topic::Preferences));
    if stay.can_talk() {
        menu = menu.choice("Talk", Social::Talk.into()).choice("Mute", Social::ShowMutes.into());
    }
    if home.resume_command().is_some() {
        menu = menu.choice("Your way back", Action::Show(Topic::WayBack));
    }
    let ask = Action::Show(Topic::Leave);
    menu = match stay.server {
        _ if stay.is_playing() => {
            menu.choice("Resign", Action::Show(Topic::Resign)).choice("Leave for now", ask)
        }
        ServerChoice::Remote { .. } => {
            menu.choice("Lobby", Action::LeaveRoom).choice("Main menu", Action::LeaveServer)
        }
        ServerChoice::Hosted { .. } => menu.choice("Main menu", ask),
        ServerChoice::Offline { .. } => menu.choice("Main menu", Action::LeaveRoom),
    };
    menu.choice("Quit", Action::Quit)
}

pub(super) fn room_closed() -> Dialog {
    Dialog::new("Nothing to watch", "Every player has left, so the room is closed.")
        .choice("Lobby", Action::LeaveRoom)
}

pub(super) fn restart(stay: &Stay) -> Dialog {
    let dialog = Dialog::new("Restart?", SOLO_ENDS);
    with_restarts(dialog.choice("Play on", Action::Close), stay)
}

fn with_restarts(mut dialog: Dialog, stay: &Stay) -> Dialog {
    if stay.can_repeat_map() {
        dialog = dialog.choice("Restart on this map", Action::Restart(Map::Same));
    }
    dialog.choice("Restart on a new map", Action::Restart(Map::New))
}

pub(super) fn resign(is_solo: bool) -> Dialog {
    Dialog::new("Resign?", if is_solo { SOLO_ENDS } else { "You will lose this match." })
        .choice("Play on", Action::Close)
        .choice("Resign", Action::Request(ClientMessage::Resign))
}

pub(super) fn replace(unfinished: Bookmark, trip: ConnectRequest) -> Dialog {
    Dialog::new("Start afresh?", "You have an unfinished offline match of this game.")
        .choice("Continue that match", Action::Continue(unfinished))
        .choice("Resign it and start a new one", Action::Replace(trip))
}

pub(super) fn leave(stay: &Stay) -> Dialog {
    let consequence = match (&stay.server, stay.is_playing()) {
        (ServerChoice::Hosted { .. }, true) => {
            format!("{HOSTING} Continue takes the match up again.")
        }
        (ServerChoice::Hosted { .. }, false) => HOSTING.into(),
        (ServerChoice::Offline { .. }, true) => {
            "Continue, on the main menu, takes it up again.".into()
        }
        (ServerChoice::Remote { .. }, true) => cost_of_absence(stay)
            .unwrap_or("The lobby keeps it under Your matches for 7 days.")
            .into(),
        (_, false) => "You give up your seat in this room.".into(),
    };
    Dialog::new("Leave?", consequence)
        .choice("Stay", Action::Close)
        .choice("Leave", Action::LeaveRoom)
}

/// The warning before quitting, if that would keep anyone waiting.
pub(super) fn quit(stay: &Stay) -> Option<Dialog> {
    let consequence = match stay.server {
        ServerChoice::Hosted { .. } if stay.spot() != Spot::OnTheWay => HOSTING,
        _ if stay.session.is_in_arena() => return None,
        ServerChoice::Remote { .. } if stay.is_playing() => cost_of_absence(stay)?,
        _ => return None,
    };
    let dialog = Dialog::new("Quit?", consequence).choice("Stay", Action::Close);
    Some(dialog.choice("Quit (or Ctrl-C again)", Action::QuitNow))
}

/// The warning before suspending, if that would stop a server that others use.
pub(super) fn suspend(stay: &Stay) -> Option<Dialog> {
    let is_hosting =
        matches!(stay.server, ServerChoice::Hosted { .. }) && stay.spot() != Spot::OnTheWay;
    let dialog = Dialog::new("Suspend?", HOSTING).choice("Stay", Action::Close);
    is_hosting.then(|| dialog.choice("Suspend (or Ctrl-Z again)", Action::SuspendNow))
}

/// What happens if the player stays away from their match, unless nobody would be waiting.
fn cost_of_absence(stay: &Stay) -> Option<&'static str> {
    let (room, battle) = (stay.session.room()?, stay.session.battle()?);
    if Opponents::of(battle.viewer, &room.seats) == Opponents::Computers {
        return None;
    }
    Some(match stay.session.absence_rule()? {
        AbsenceRule::Claim if room.seats.len() > 2 => {
            "The match waits for you. After 5 minutes, the others may play on without you."
        }
        AbsenceRule::Claim => {
            "The match waits for you. After 5 minutes, your opponent may claim the win."
        }
        AbsenceRule::Allowance => {
            "This match is rated. You lose it once you have been away for 5 minutes in all, \
             counting earlier absences."
        }
        AbsenceRule::Open => "The game goes on, and your seat is held for up to 5 minutes.",
        AbsenceRule::Untimed => "The match waits for you. You lose it if you stay away for 7 days.",
    })
}

pub(super) fn computer(seat: Seat) -> Dialog {
    let dialog = Dialog::new("Seat a computer?", "The match starts once every seat is taken.");
    Level::ALL.into_iter().fold(
        dialog.choice("Keep it for a friend", Action::Close),
        |it, level| {
            let request = ClientMessage::SeatComputer { seat, level: Some(level) };
            it.choice(&format!("Computer, {level}"), Action::Request(request))
        },
    )
}

pub(super) fn changed_key(server: &Address, pin: Pin) -> Dialog {
    let warning = format!(
        "The key of {server} is not the one it had before, so this may be an impostor. Go on only \
         if its host confirms the pin {pin}."
    );
    Dialog::new("Trust a new key?", warning)
        .choice("Do not connect", Action::Close)
        .choice("Trust the new key", Action::Trust(pin))
}
