//! What leaving a room or a server would do, said before it is done.

use ironwake_shared::Seat;
use ironwake_shared::game::Values;
use ironwake_shared::protocol::{Occupant, Phase};
use ironwake_shared::round::{AbsenceRule, Activity};

use super::state::ServerState;
use crate::app::action::{Action, ModalKind};
use crate::app::env::Env;
use crate::app::modals::Dialog;
use crate::connect::{ConnectRequest, ServerChoice};
use crate::games::Opponents;
use crate::ui::text::countdown;

/// How many of the player's recent servers are offered for a slow match.
const SERVERS_OFFERED: usize = 3;

pub(super) fn leave(state: &ServerState, env: &Env) -> Dialog {
    let is_kept = state.session.is_slow()
        && state.session.room().is_some_and(|it| it.phase == Phase::Waiting);
    let cost = match (&state.choice, state.is_playing()) {
        (ServerChoice::Hosted { .. }, _) => cost_of_stopping(state),
        (ServerChoice::Offline { .. }, true) => {
            "The match is saved. Continue, on the main menu, takes it up again.".into()
        }
        (ServerChoice::Remote { .. }, true) => {
            cost_of_absence(state, env).unwrap_or("My games keeps the match for 7 days.".into())
        }
        _ if is_kept => "The room waits for 7 days, and its match can start without you.".into(),
        _ => "You give up your seat in this room.".into(),
    };
    stay_or(
        "Leave?",
        &cost,
        if is_kept { "Leave, and keep my seat" } else { "Leave" },
        Action::LeaveRoom,
    )
    .choice_if(is_kept, "Give up my seat", Action::GiveUpSeat)
}

/// The warning before quitting, if that would keep anyone waiting.
pub(crate) fn quit_warning(state: &ServerState, env: &Env) -> Option<Dialog> {
    let session = &state.session;
    let is_awaited =
        state.is_remote() && state.is_playing() && !session.is_in_arena() && !session.is_slow();
    let cost = match state.is_hosting() {
        true => cost_of_stopping(state),
        false => cost_of_absence(state, env).filter(|_| is_awaited)?,
    };
    Some(stay_or("Quit?", &cost, "Quit (or Ctrl-C again)", Action::QuitNow))
}

/// The warning before suspending, if that would stop a server that others use.
pub(crate) fn suspend_warning(state: &ServerState) -> Option<Dialog> {
    let label = "Suspend (or Ctrl-Z again)";
    state
        .is_hosting()
        .then(|| stay_or("Suspend?", &cost_of_stopping(state), label, Action::SuspendNow))
}

/// The warning before going to another server, likewise.
pub(crate) fn switch_warning(state: &ServerState, to: &ConnectRequest) -> Option<Dialog> {
    let leave = Action::SwitchNow(to.clone());
    state.is_hosting().then(|| stay_or("Leave?", &cost_of_stopping(state), "Leave", leave))
}

/// Tells a host that a slow match needs them to be there, and offers a server if nobody is here yet.
pub(super) fn slow_host_warning(state: &ServerState, env: &Env) -> Dialog {
    let text = "This match is on your own machine, so your friend can move only while you are \
        hosting it. On a server that stays up, each of you can move at any time.";
    let mut dialog = Dialog::new("A slow match", text).choice("Host it here", Action::Close);
    let is_waiting = state.session.room().is_some_and(|room| room.phase == Phase::Waiting);
    let can_move = is_waiting && friends(state).is_empty();
    for server in env.profile.recent.iter().take(SERVERS_OFFERED) {
        dialog = dialog.choice_if(
            can_move,
            &format!("Open it on {server}"),
            Action::MoveRoom(server.clone().into()),
        );
    }
    dialog.choice_if(can_move, "Open it on a server...", Action::Open(ModalKind::OtherServer))
}

fn stay_or(title: &str, cost: &str, label: &str, action: Action) -> Dialog {
    Dialog::new(title, cost).choice("Stay", Action::Close).choice(label, action)
}

/// The other players who are in the room now.
fn friends(state: &ServerState) -> Vec<&str> {
    let Some(room) = state.session.room() else { return Vec::new() };
    let others = Seat::all(room.seats.len()).zip(&room.seats).filter(|it| Some(it.0) != room.you);
    let here = others.filter(|(_, it)| matches!(it, Occupant::Player { here: true, .. }));
    here.filter_map(|(_, it)| Some(&**it.name()?)).collect()
}

/// What happens when the player's own server stops.
fn cost_of_stopping(state: &ServerState) -> String {
    let mut cost =
        "You are the host, so nobody can play or join here while you are gone.".to_owned();
    if let friends @ [_, ..] = &friends(state)[..] {
        cost += &format!(" This disconnects {} now.", friends.join(" and "));
    }
    if state.is_playing() {
        cost += " The clock stops and nobody loses. Continue takes the match up again.";
    }
    cost
}

/// What happens if the player stays away from their match, unless nobody would be waiting.
fn cost_of_absence(state: &ServerState, env: &Env) -> Option<String> {
    let (room, current) = (state.session.room()?, state.session.match_state()?);
    let rule = state.session.absence_rule()?;
    if Opponents::of(current.viewer, &room.seats) == Opponents::Computers
        && rule != AbsenceRule::Slow
    {
        return None;
    }
    let cost = match rule {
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
        AbsenceRule::Slow => {
            let time = match current
                .time_left(env.now)
                .filter(|_| current.activity() == Activity::Planning)
            {
                Some(left) => format!("{} for this move", countdown(left)),
                None => format!(
                    "{} for your next move",
                    Values::Seconds.show(room.settings.word("clock"))
                ),
            };
            &format!(
                "The match is under My games, and you have {time}. After that it is made for you, and {} \
                 missed in a row lose the match.",
                AbsenceRule::SLOW_MISSES
            )
        }
    };
    let pause = if room.proposals.is_paused {
        "Nothing counts until somebody ends the pause. "
    } else {
        ""
    };
    Some(format!("{pause}{cost}"))
}
