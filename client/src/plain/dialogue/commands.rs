//! The player's lines: commands, and orders for the game.

use ironwake_connection::session::Session;
use ironwake_shared::protocol::{ClientMessage, JoinRequest, Proposal};
use ironwake_tui::games::Participants;

use super::{Dialogue, round, viewer};

const COMMANDS: [&str; 9] = [
    "board       show the position",
    "claim       take the win from a player who has been away for 5 minutes",
    "decline     turn down or take back a draw or a pause",
    "draw        offer a draw, or agree to one",
    "help        show this list",
    "pause       ask to stop the clock, or agree to that",
    "resign      give up the match",
    "resume      start the clock again",
    "say TEXT    talk to the other players",
];

impl Dialogue {
    /// Takes in a line from the player.
    pub(crate) fn read(&mut self, session: &mut Session, line: &str) {
        let verb = command(line.split_whitespace().next().unwrap_or_default());
        let is_command = COMMANDS.iter().any(|it| it.split(' ').next() == Some(&verb));
        let is_for_now = if session.is_slow() { is_command } else { verb == "claim" };
        let is_waiting = self.claim_offered || self.may_leave(session);
        if self.is_piped && is_waiting && self.orders_prompt(session).is_none() && !is_for_now {
            self.read_ahead.push_back(line.to_owned());
        } else {
            self.run_command(session, line);
        }
    }

    pub(super) fn run_command(&mut self, session: &mut Session, line: &str) {
        let is_late = self.asked_in.take().is_some_and(|asked| Some(asked) != round(session));
        let (verb, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if verb.eq_ignore_ascii_case("say") {
            if !session.request(ClientMessage::Say(rest.into())) {
                self.lines.push("You can talk once the connection is back.".to_owned());
            }
            return;
        }
        if let Some(&JoinRequest { id, .. }) = session.join_requests().first() {
            let admit = matches!(command(line).as_str(), "yes" | "y");
            session.request(ClientMessage::AnswerJoinRequest { id, admit });
            return;
        }
        let (names, viewer, wanted) =
            (session.names(), viewer(session), self.orders_prompt(session));
        let Some(plain_game) = &mut self.plain_game else { return };
        match command(line).as_str() {
            "board" => self.lines.extend(plain_game.board(Participants { viewer, names: &names })),
            "help" | "?" => {
                self.lines
                    .extend(plain_game.help().iter().chain(&COMMANDS).map(ToString::to_string));
            }
            "resign" => {
                self.concluding = session.request(ClientMessage::Resign);
                if !self.concluding {
                    self.lines.push("You can resign once the connection is back.".to_owned());
                }
            }
            "draw" => self.request(session, [ClientMessage::Propose(Proposal::Draw)]),
            "pause" => self.request(session, [ClientMessage::Propose(Proposal::Pause)]),
            "resume" => self.request(session, [ClientMessage::Reject(Proposal::Pause)]),
            "decline" => {
                let proposals = session.room().map(|it| it.proposals.clone()).unwrap_or_default();
                let open = Proposal::ALL.into_iter().filter(|&it| !proposals.agreed(it).is_empty());
                self.request(session, open.map(ClientMessage::Reject));
            }
            "claim" if self.claim_offered => {
                self.concluding = session.request(ClientMessage::Claim);
            }
            "claim" => self.lines.push("Nobody has been away for 5 minutes.".into()),
            _ if wanted.is_none() && self.claim_offered => {
                self.lines.push("It is not your turn. Type claim, or go on waiting.".into());
            }
            _ if wanted.is_none() && session.is_slow() => {
                self.lines.push("It is not your turn.".into())
            }
            _ if wanted.is_none() => self.lines.push("That came too late for the round.".into()),
            _ if is_late && !self.is_piped => {
                self.lines
                    .push("That came too late for its round. Type it again for this one.".into());
            }
            _ => match plain_game.read(line, &mut self.dice) {
                Ok(None) => {}
                Ok(orders) => _ = session.submit(orders, true),
                Err(reason) => self.lines.push(reason.0),
            },
        }
        self.report_state(session);
    }

    fn request(
        &mut self,
        session: &mut Session,
        messages: impl IntoIterator<Item = ClientMessage>,
    ) {
        if !messages.into_iter().all(|message| session.request(message)) {
            self.lines.push("That has to wait until the connection is back.".to_owned());
        }
    }
}

/// A line without the case and punctuation that dictation adds.
fn command(line: &str) -> String {
    line.trim_matches(|c: char| c.is_whitespace() || "\"'.!".contains(c)).to_lowercase()
}
