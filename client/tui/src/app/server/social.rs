//! Chat, mutes and challenges. The session holds their state, and the chat panel what is typed.

use std::time::Duration;

use ironwake_connection::session::{Session, SocialEvent, Target};
use ironwake_shared::Text;
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{
    Audience, Challenge, ChallengeEnd, ChallengeId, ChatLine, ClientMessage, Code, Occupant, Person,
};

use crate::app::action::{Action, SocialAction};
use crate::app::env::Env;
use crate::app::modals::{Dialog, Prompt, Purpose, Setup};
use crate::app::output::{LINK_DOWN, Output};
use crate::app::pages::chat::{self, ChatPanel};
use crate::app::pages::lobby;
use crate::app::settings_form;
use crate::event::Effect;
use crate::profile::Mutes;
use crate::ui::{LogLine, Tone};

/// How long an announcement stays on the status line, unless a key is pressed first.
const ANNOUNCEMENT_TIME: Duration = Duration::from_secs(10 * 60);

pub(super) fn handle_action(
    action: SocialAction,
    chat: &mut ChatPanel,
    session: &mut Session,
    env: &mut Env,
    out: &mut Output,
) {
    let mutes = &mut env.profile.mutes;
    match action {
        SocialAction::StartTyping => chat.open(),
        SocialAction::Say(text) if !session.request(ClientMessage::Say(text.clone())) => {
            out.refuse(LINK_DOWN)
        }
        SocialAction::Say(text) => {
            chat.handle_sent(text);
            // A match needs the keys back.
            if session.match_state().is_some() {
                chat.close();
            }
        }
        SocialAction::ShowMutes => out.modals.open(mute_dialog(session, mutes)),
        SocialAction::ToggleMute(name) => {
            mutes.toggle(&name);
            let message = match mutes.has(&name) {
                true => format!("You will see no chat and no challenges from {name}."),
                false => format!("{name} is no longer muted."),
            };
            save_mutes(mutes, &message, out);
        }
        SocialAction::ToggleMuteAll => {
            mutes.everyone ^= true;
            let message =
                if mutes.everyone { "You will see nobody's chat." } else { "Chat is shown again." };
            save_mutes(mutes, message, out);
        }
        SocialAction::ShowPerson(name) => out.modals.extend(person_dialog(&name, session, env)),
        SocialAction::AskOpponent => out.modals.open(Prompt::opponent()),
        SocialAction::Challenge(name) => {
            out.modals.clear();
            let people = session.lobby().into_iter().flat_map(|lobby| &lobby.people);
            let is_called = |it: &&Person| it.name.to_lowercase() == name.to_lowercase();
            let is_here = people.filter(is_called).any(Person::takes_challenges);
            let form = Setup::new(Purpose::Challenge(name), env);
            out.modals.extend(form.map(|it| if is_here { it } else { it.with_clock("1d") }));
        }
        SocialAction::ShowChallenge(id) => out.modals.extend(challenge_dialog(id, session, env)),
        SocialAction::ShowSlowChallenge(code) => {
            out.modals.extend(slow_challenge_dialog(code, session, env))
        }
    }
}

/// Returns the lines for the log of any match on show.
pub(super) fn handle_event(
    event: SocialEvent,
    chat: &mut ChatPanel,
    session: &Session,
    env: &Env,
    out: &mut Output,
) -> Vec<LogLine> {
    match event {
        SocialEvent::Said(lines) => {
            let log = lines.iter().filter_map(|it| handle_line(it, chat, session, env, out));
            return log.collect();
        }
        SocialEvent::Announcement(text) => {
            let text = format!("From the server: {text}");
            out.announce(&text, env);
            // Outside a match nothing else keeps it, and the player may be looking elsewhere.
            out.status.hold(ANNOUNCEMENT_TIME);
            out.ring();
            return vec![LogLine::new(Tone::Warning, text)];
        }
        SocialEvent::JoinRequests(Some(request)) => {
            // The room shows the request, unless something covers it.
            if !out.modals.is_empty() {
                out.status.show(Tone::Good, &format!("{} asks to join: press Esc.", request.name));
            }
            out.ring();
        }
        SocialEvent::JoinRequests(None) => {}
        SocialEvent::Unsaid { text, reason } => {
            chat.restore(&text);
            let how = if chat.is_typing() { "" } else { " Press t to try again." };
            out.status.show(Tone::Bad, &format!("{reason}{how}"));
        }
        SocialEvent::Challenge(Challenge { from, to, .. }) if session.is_called(&from) => {
            out.modals.clear();
            out.status.show(Tone::Good, &format!("Your challenge has gone to {to}."));
        }
        SocialEvent::Challenge(Challenge { from, .. })
        | SocialEvent::ChallengeEnded(Challenge { from, .. }, _)
            if env.profile.mutes.has(&from) && !session.is_called(&from) => {}
        SocialEvent::Challenge(Challenge { from, game, .. }) => {
            let (game, has_keys) =
                (env.game_title(&game), !chat.is_typing() && out.modals.is_empty());
            let how = if has_keys { "Press a to answer." } else { "" };
            out.status.show(Tone::Warning, &format!("{from} challenges you to {game}. {how}"));
            out.ring();
        }
        SocialEvent::ChallengeEnded(challenge, end) => {
            out.modals.close_with_choice(&Action::Request(ClientMessage::CallOff(challenge.id)));
            let is_own = session.is_called(&challenge.from);
            if let Some(message) = challenge_end_message(&challenge, end, is_own) {
                out.status.show(Tone::Warning, &message);
            }
        }
    }
    Vec::new()
}

/// Outside a match the panel shows a line. In one the log does, and at its end, when the result
/// covers the log, so does the status line.
pub(super) fn handle_line(
    line: &ChatLine,
    chat: &mut ChatPanel,
    session: &Session,
    env: &Env,
    out: &mut Output,
) -> Option<LogLine> {
    if session.is_called(&line.from) {
        chat.confirm(&line.text);
    } else if env.profile.mutes.hides_chat_from(&line.from) {
        return None;
    }
    let state = session.match_state().filter(|_| line.audience != Audience::Lobby)?;
    let (speaker, tone) = chat::speaker(line, session);
    let text = format!("{} {speaker} {}", env.theme.glyph('›', '>'), line.text);
    if state.outcome.is_some() && !chat.is_typing() {
        out.status.show(tone, &text);
    }
    Some(LogLine::new(tone, text))
}

fn save_mutes(mutes: &Mutes, message: &str, out: &mut Output) {
    out.emit(Effect::SaveMutes(mutes.clone()));
    out.status.show(Tone::Good, message);
}

/// What to tell the player of a challenge's end, unless it was their own doing or speaks for itself.
fn challenge_end_message(challenge: &Challenge, end: ChallengeEnd, is_own: bool) -> Option<String> {
    let Challenge { from, to, .. } = challenge;
    Some(match (end, is_own) {
        (ChallengeEnd::Declined, true) => format!("{to} declined your challenge."),
        (ChallengeEnd::Expired, true) => format!("{to} did not answer your challenge."),
        (ChallengeEnd::Left, true) => {
            format!("Your challenge to {to} is off: one of you left the lobby.")
        }
        (ChallengeEnd::Withdrawn | ChallengeEnd::Left, false) => {
            format!("The challenge from {from} is off.")
        }
        (ChallengeEnd::Expired, false) => format!("The challenge from {from} has run out."),
        _ => return None,
    })
}

fn with_mute(dialog: Dialog, name: &Text, mutes: &Mutes) -> Dialog {
    let verb = if mutes.has(name) { "Unmute" } else { "Mute" };
    dialog.choice(&format!("{verb} {name}"), SocialAction::ToggleMute(name.clone()).into())
}

/// Offers those who have spoken, the latest first, then those in the room, then the muted.
fn mute_dialog(session: &Session, mutes: &Mutes) -> Dialog {
    let seats = session.room().into_iter().flat_map(|room| &room.seats);
    let players =
        seats.filter(|it| matches!(it, Occupant::Player { .. })).filter_map(Occupant::name);
    let mut names = Vec::new();
    for name in
        session.chat().iter().rev().map(|line| &line.from).chain(players).chain(mutes.names())
    {
        if !session.is_called(name) && !names.contains(&name) {
            names.push(name);
        }
    }
    let all = if mutes.everyone { "Show chat again" } else { "Mute everyone" };
    let dialog =
        Dialog::new("Mute", "You see no chat or challenges from a muted player, who is not told.")
            .choice("Back", Action::Close)
            .choice(all, SocialAction::ToggleMuteAll.into());
    names.into_iter().fold(dialog, |dialog, name| with_mute(dialog, name, mutes))
}

fn person_dialog(name: &Text, session: &Session, env: &Env) -> Option<Dialog> {
    let person = session.lobby()?.people.iter().find(|it| it.name == *name)?;
    let dialog = Dialog::new(&**name, format!("{name} is {}.", lobby::doing(person, env)));
    let challenge = SocialAction::Challenge(name.clone()).into();
    let label = if person.takes_challenges() {
        "Challenge to a match"
    } else {
        "Challenge to a slow match"
    };
    let dialog = dialog.choice_if(!person.bot, label, challenge);
    Some(with_mute(dialog.choice("Back", Action::Close), name, &env.profile.mutes))
}

fn challenge_dialog(id: ChallengeId, session: &Session, env: &Env) -> Option<Dialog> {
    let Challenge { from, to, game, settings, .. } =
        session.challenges().iter().find(|it| it.id == id)?;
    let call_off = Action::Request(ClientMessage::CallOff(id));
    let terms = terms(game, settings, env);
    if session.is_called(from) {
        let dialog = Dialog::new("Your challenge", format!("You have challenged {to} to {terms}."));
        return Some(dialog.choice("Keep waiting", Action::Close).choice("Withdraw it", call_off));
    }
    Some(received_dialog(from, &terms, [Action::Request(ClientMessage::Accept(id)), call_off], env))
}

fn slow_challenge_dialog(code: Code, session: &Session, env: &Env) -> Option<Dialog> {
    let room = session.seated().iter().find(|it| it.code == code)?;
    let answers =
        [Action::GoTo(Target::Room(code)), Action::Request(ClientMessage::GiveUpSeat(code))];
    Some(received_dialog(
        room.players.first()?,
        &terms(&room.game, &room.settings, env),
        answers,
        env,
    ))
}

fn received_dialog(from: &Text, terms: &str, [accept, decline]: [Action; 2], env: &Env) -> Dialog {
    let dialog = Dialog::new("A challenge", format!("{from} challenges you to {terms}."));
    with_mute(dialog.choice("Accept", accept).choice("Decline", decline), from, &env.profile.mutes)
}

fn terms(game: &str, settings: &Settings, env: &Env) -> String {
    let terms = env.game(game).map(|game| settings_form::terms(&game.info, settings));
    terms.unwrap_or("a game that this Ironwake does not have".into())
}
