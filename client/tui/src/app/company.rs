//! Dealing with other people: talking, muting and challenging.

use std::time::Duration;

use ironwake_shared::Text;
use ironwake_shared::protocol::{
    Audience, Challenge, ChallengeEnd, ChallengeId, ChatLine, ClientMessage, Occupant,
};

use super::action::Action;
use super::pages::lobby;
use super::sheets::{Dialog, Prompt, Purpose};
use super::stay::{Spot, Stay};
use super::{App, Effect, settings, talk};
use crate::games::{self, Entry};
use crate::profile::Mutes;
use crate::ui::{LogLine, Tone};
use ironwake_connection::session::SocialEvent;

/// How long an announcement keeps the bottom line, unless a key is pressed first.
const ANNOUNCEMENT_TIME: Duration = Duration::from_secs(10 * 60);

/// The part of [`Action`] that concerns other people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Social {
    /// Starts typing a line.
    Talk,
    Say(Text),
    ShowMutes,
    /// Mutes or unmutes this name.
    ToggleMute(Text),
    ToggleMuteAll,
    /// Shows what can be done with this person.
    Meet(Text),
    /// Asks whom to challenge.
    AskOpponent,
    /// Opens the form for a challenge to this person.
    Challenge(Text),
    /// Shows an open challenge and its answers.
    Consider(ChallengeId),
}

impl From<Social> for Action {
    fn from(social: Social) -> Self {
        Self::Social(social)
    }
}

impl App {
    pub(super) fn socialise(&mut self, social: Social) {
        let Some(stay) = &mut self.stay else { return };
        let dialog = match social {
            Social::Talk => return stay.talk.open(),
            Social::Say(text) => return self.send_line(text),
            Social::ToggleMute(name) => return self.toggle_mute(&name),
            Social::ToggleMuteAll => return self.toggle_mute_all(),
            Social::AskOpponent => return self.open(Prompt::opponent()),
            Social::Challenge(name) => {
                self.sheets.clear();
                return self.set_up(Purpose::Challenge(name));
            }
            Social::ShowMutes => Some(mutes(stay)),
            Social::Meet(name) => person(stay, self.games, &name),
            Social::Consider(id) => challenge(stay, self.games, id),
        };
        dialog.into_iter().for_each(|dialog| self.open(dialog));
    }

    pub(super) fn take_word(&mut self, word: SocialEvent) {
        let Some(stay) = &mut self.stay else { return };
        match word {
            SocialEvent::Said(lines) => lines.iter().for_each(|line| self.take_line(line)),
            SocialEvent::Announcement(text) => {
                let text = format!("From the server: {text}");
                stay.note(LogLine::new(Tone::Warning, &text));
                self.announce(&text);
                // Outside a match nothing else keeps it, and the player may be looking elsewhere.
                self.flash.iter_mut().for_each(|flash| flash.until = self.now + ANNOUNCEMENT_TIME);
                self.ring();
            }
            SocialEvent::Unsaid { text, reason } => {
                stay.talk.restore(&text);
                let how = if stay.talk.is_typing() { "" } else { " Press t to try again." };
                self.say(Tone::Bad, &format!("{reason}{how}"));
            }
            SocialEvent::Challenge(Challenge { from, to, .. }) if stay.session.is_called(&from) => {
                self.sheets.clear();
                self.say(Tone::Good, &format!("Your challenge has gone to {to}."));
            }
            SocialEvent::Challenge(Challenge { from, .. })
            | SocialEvent::ChallengeEnded(Challenge { from, .. }, _)
                if stay.talk.mutes.has(&from) && !stay.session.is_called(&from) => {}
            SocialEvent::Challenge(Challenge { from, game, .. }) => {
                let (game, how) = (lobby::title(self.games, &game), "Press a to answer.");
                let how = if stay.talk.is_typing() || !self.sheets.is_empty() { "" } else { how };
                self.say(Tone::Warning, &format!("{from} challenges you to {game}. {how}"));
                self.ring();
            }
            SocialEvent::ChallengeEnded(challenge, end) => {
                let news = parting_words(&challenge, end, stay.session.is_called(&challenge.from));
                let answer = Action::Request(ClientMessage::CallOff(challenge.id));
                self.sheets.retain(|sheet| !sheet.offers(&answer));
                news.into_iter().for_each(|news| self.say(Tone::Warning, &news));
            }
        }
    }

    fn send_line(&mut self, text: Text) {
        let Some(stay) = &mut self.stay else { return };
        if !stay.session.request(ClientMessage::Say(text.clone())) {
            return self.refuse("That has to wait until the connection is back.");
        }
        stay.talk.sent(text);
        // A match wants the keys back.
        if matches!(stay.spot(), Spot::Match { .. }) {
            stay.talk.close();
        }
    }

    /// Outside a match the panel shows a line. In one the log does, and at its end, when the
    /// result covers the log, so does the bottom line.
    fn take_line(&mut self, line: &ChatLine) {
        let Some(stay) = &mut self.stay else { return };
        if stay.session.is_called(&line.from) {
            stay.talk.confirm(&line.text);
        } else if stay.talk.mutes.hides_chat_from(&line.from) {
            return;
        }
        let Spot::Match { is_over, .. } = stay.spot() else { return };
        if line.audience != Audience::Lobby {
            let (speaker, tone) = talk::speaker(line, &stay.session);
            let text = format!("{} {speaker} {}", self.theme.glyph('›', '>'), line.text);
            stay.note(LogLine::new(tone, &text));
            if is_over && !stay.talk.is_typing() {
                self.say(tone, &text);
            }
        }
    }

    fn toggle_mute(&mut self, name: &Text) {
        self.home.mutes.toggle(name);
        self.keep_mutes(&match self.home.mutes.has(name) {
            true => format!("You will see no chat and no challenges from {name}."),
            false => format!("{name} is no longer muted."),
        });
    }

    fn toggle_mute_all(&mut self) {
        self.home.mutes.everyone ^= true;
        self.keep_mutes(match self.home.mutes.everyone {
            true => "You will see nobody's chat.",
            false => "Chat is shown again.",
        });
    }

    fn keep_mutes(&mut self, news: &str) {
        self.effects.push(Effect::SaveMutes(self.home.mutes.clone()));
        self.say(Tone::Good, news);
    }
}

/// What to tell the player of a challenge's end, unless it was their own doing or speaks for itself.
fn parting_words(challenge: &Challenge, end: ChallengeEnd, is_own: bool) -> Option<String> {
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
    dialog.choice(&format!("{verb} {name}"), Social::ToggleMute(name.clone()).into())
}

/// Offers those who have spoken, the latest first, then those in the room, then the muted.
fn mutes(stay: &Stay) -> Dialog {
    let (session, mutes) = (&stay.session, &stay.talk.mutes);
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
            .choice(all, Social::ToggleMuteAll.into());
    names.into_iter().fold(dialog, |dialog, name| with_mute(dialog, name, mutes))
}

fn person(stay: &Stay, games: &'static [Entry], name: &Text) -> Option<Dialog> {
    let person = stay.session.lobby()?.people.iter().find(|it| it.name == *name)?;
    let mut dialog = Dialog::new(&**name, format!("{name} is {}.", lobby::doing(person, games)));
    if person.takes_challenges() {
        dialog = dialog.choice("Challenge to a match", Social::Challenge(name.clone()).into());
    }
    Some(with_mute(dialog.choice("Back", Action::Close), name, &stay.talk.mutes))
}

fn challenge(stay: &Stay, games: &'static [Entry], id: ChallengeId) -> Option<Dialog> {
    let Challenge { from, to, game, settings, .. } =
        stay.session.challenges().iter().find(|it| it.id == id)?;
    let call_off = Action::Request(ClientMessage::CallOff(id));
    let info = games::find(games, game).map(|game| &game.info);
    let terms = match info.map(|info| (info.title, settings::summary(info, settings))) {
        Some((title, unusual)) if unusual.is_empty() => format!("{title}, with the usual settings"),
        Some((title, unusual)) => format!("{title}, with {}", unusual.join(", ")),
        None => "a game that this Ironwake does not have".into(),
    };
    if stay.session.is_called(from) {
        let dialog = Dialog::new("Your challenge", format!("You have challenged {to} to {terms}."));
        return Some(dialog.choice("Keep waiting", Action::Close).choice("Withdraw it", call_off));
    }
    let mut dialog = Dialog::new("A challenge", format!("{from} challenges you to {terms}."));
    if info.is_some() {
        dialog = dialog.choice("Accept", Action::Request(ClientMessage::Accept(id)));
    }
    Some(with_mute(dialog.choice("Decline", call_off), from, &stay.talk.mutes))
}
