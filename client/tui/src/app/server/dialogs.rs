//! The menus and confirmations that depend on the player's room and match.

use ironwake_shared::Seat;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::reach::{ReachStatus, Step};
use ironwake_shared::round::AbsenceRule;

use super::state::ServerState;
use super::{arena, claim, leaving, proposals};
use crate::app::action::{Action, DialogKind, Map, ModalKind, ReviewKind, SocialAction};
use crate::app::env::Env;
use crate::app::modals::Dialog;
use crate::app::output::Output;
use crate::connect::{Internet, ServerChoice};
use crate::ui::{LogLine, Tone};

const SOLO_ENDS: &str = "This game ends with the score that you have now.";

pub(super) fn build(
    kind: DialogKind,
    state: &ServerState,
    can_repeat_map: bool,
    env: &Env,
) -> Option<Dialog> {
    Some(match kind {
        DialogKind::MatchMenu if state.session.is_in_arena() => arena_menu(state, env),
        DialogKind::MatchMenu => match_menu(state, can_repeat_map, env),
        DialogKind::SeatComputer(seat) => seat_computer(seat),
        DialogKind::Restart => {
            let dialog = Dialog::new("Restart?", SOLO_ENDS).choice("Play on", Action::Close);
            with_restarts(dialog, can_repeat_map)
        }
        DialogKind::Resign => {
            let cost = if state.is_solo() { SOLO_ENDS } else { "You will lose this match." };
            let dialog = Dialog::new("Resign?", cost).choice("Play on", Action::Close);
            dialog.choice("Resign", Action::Request(ClientMessage::Resign))
        }
        DialogKind::Claim => claim::dialog(&state.session.claim()?),
        DialogKind::Internet => internet(env.reach.as_ref()?, env),
        DialogKind::Answer(proposal) => proposals::question(proposal),
        DialogKind::Leave => leaving::leave(state, env),
    })
}

fn match_menu(state: &ServerState, can_repeat_map: bool, env: &Env) -> Dialog {
    let mut menu = Dialog::new("Menu", "").choice("Back to the match", Action::Close);
    if state.is_playing() {
        menu = proposals::with_choices(menu, &state.session);
    }
    if state.is_playing() && state.session.absence_rule() == Some(AbsenceRule::Claim) {
        let claim = state.session.claim();
        let label = claim.as_ref().map_or("Claim the win", claim::label);
        menu = menu.standing_choice(label, claim.map(|_| Action::Dialog(DialogKind::Claim)));
    }
    if state.is_solo() {
        menu = with_restarts(menu, can_repeat_map);
    } else if state.is_match_over() && !state.session.is_watching() {
        menu = menu.choice("Rematch", Action::Request(ClientMessage::Rematch));
        menu = menu.choice("Play something else", Action::PlayElse);
    }
    menu = menu.choice_if(state.session.is_slow(), "My games", Action::Open(ModalKind::MyGames));
    if state.is_match_over() {
        menu = menu.choice("Statistics", Action::ReviewLastMatch(ReviewKind::Statistics));
        menu = menu.choice("Watch the replay", Action::ReviewLastMatch(ReviewKind::Replay));
    }
    if let Some((invitation, game)) = state.session.invitation().zip(state.room_game())
        && state.is_hosting()
    {
        menu = menu.choice("Copy the invite", Action::Copy(invitation.message(game.info.title)));
        menu = menu.choice("Internet", Action::Dialog(DialogKind::Internet));
    }
    let (menu, ask) = (with_common_choices(menu, state, env), Action::Dialog(DialogKind::Leave));
    let menu = match state.choice {
        _ if state.is_playing() => {
            menu.choice("Resign", Action::Dialog(DialogKind::Resign)).choice("Leave for now", ask)
        }
        ServerChoice::Remote { .. } => with_exits(menu),
        ServerChoice::Hosted { .. } => menu.choice("Main menu", ask),
        ServerChoice::Offline { .. } => menu.choice("Main menu", Action::LeaveRoom),
    };
    menu.choice("Quit", Action::Quit)
}

/// Leaving the arena keeps nobody waiting and loses nothing, so nothing here asks twice.
fn arena_menu(state: &ServerState, env: &Env) -> Dialog {
    let mut menu = Dialog::new("Arena", "").choice("Back to the game", Action::Close);
    if let Some(join) = arena::join_action(&state.session) {
        menu = menu.choice("Join in", join);
    }
    menu = menu.choice("Leaderboard", Action::Open(ModalKind::Leaderboard));
    with_exits(with_common_choices(menu, state, env)).choice("Quit", Action::Quit)
}

fn with_common_choices(menu: Dialog, state: &ServerState, env: &Env) -> Dialog {
    let is_guest = env.profile.resume_command().is_some();
    menu.choice("Help and rules", Action::Open(ModalKind::Help))
        .choice("Settings", Action::Open(ModalKind::Preferences))
        .choice_if(state.can_chat(), "Talk", SocialAction::StartTyping.into())
        .choice_if(state.can_chat(), "Mute", SocialAction::ShowMutes.into())
        .choice_if(is_guest, "Your way back", Action::Open(ModalKind::ResumeCommand))
}

fn with_exits(menu: Dialog) -> Dialog {
    menu.choice("Lobby", Action::LeaveRoom).choice("Main menu", Action::LeaveServer)
}

fn with_restarts(menu: Dialog, can_repeat_map: bool) -> Dialog {
    menu.choice_if(can_repeat_map, "Restart on this map", Action::Restart(Map::Same))
        .choice("Restart on a new map", Action::Restart(Map::New))
}

fn internet(status: &ReachStatus, env: &Env) -> Dialog {
    let host = &env.preferences.tunnel_host;
    let results = status
        .steps()
        .into_iter()
        .filter_map(|(name, step)| Some(format!("{name}: {}\n", step.text()?)));
    let mut text = String::from_iter(results);
    let is_offered = status.tunnel == Step::Off;
    if is_offered {
        text += &format!(
            "A tunnel works behind any router. It sends your friends through {host}, a machine that \
             is not Ironwake's. That machine sees your addresses, and cannot read the game."
        );
    }
    let open = |router, tunnel| Action::OpenToInternet(Internet { router, tunnel });
    Dialog::new("From the internet", text)
        .choice("Back", Action::Close)
        .choice_if(status.router == Step::Off, "Ask the router to let friends in", open(true, None))
        .choice_if(
            is_offered,
            &format!("Open a tunnel through {host}"),
            open(false, Some(host.clone())),
        )
        .choice_if(
            status.steps().iter().any(|(_, step)| **step != Step::Off),
            "Close the ways in",
            Action::CloseToInternet,
        )
}

/// Tells a host in a match that the invite is another now, and returns the line for its log.
pub(super) fn report_new_invite(state: &ServerState, out: &mut Output) -> Vec<LogLine> {
    let Some(invitation) = state.session.invitation() else { return Vec::new() };
    let text = format!("The invite is now {}", invitation.invite);
    out.status.show(Tone::Warning, &text);
    vec![LogLine::new(Tone::Warning, "The invite has changed. The menu (Esc) copies it.")]
}

pub(super) fn loading(state: &ServerState) -> Dialog {
    let doing = match &state.choice {
        _ if state.session.is_in_arena() => "A game is beginning...".into(),
        _ if state.is_awaiting_host() => "Waiting for the host to let you in...".into(),
        ServerChoice::Remote { address, .. } => {
            format!("Connecting to {}...", address.to_string().replace(',', " or "))
        }
        ServerChoice::Hosted { .. } => "Opening your room...".into(),
        ServerChoice::Offline { .. } => "Setting up the match...".into(),
    };
    Dialog::new("One moment", doing)
}

pub(super) fn room_closed() -> Dialog {
    Dialog::new("Nothing to watch", "Every player has left, so the room is closed.")
        .choice("Lobby", Action::LeaveRoom)
}

fn seat_computer(seat: Option<Seat>) -> Dialog {
    let (title, keep) = match seat {
        Some(_) => ("Seat a computer?", "Keep it for a friend"),
        None => ("Fill the empty seats?", "Keep them for friends"),
    };
    let dialog = Dialog::new(title, "The match starts once every seat is taken.");
    Level::ALL.into_iter().fold(dialog.choice(keep, Action::Close), |it, level| {
        let request =
            |seat| Action::Request(ClientMessage::SeatComputer { seat, level: Some(level) });
        it.choice(&format!("Computer, {level}"), seat.map_or(Action::FillSeats(level), request))
    })
}
