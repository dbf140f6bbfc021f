//! What plain mode says and asks, without any input or output of its own.

use std::collections::VecDeque;

use anyhow::{Result, bail};
use ironwake_connection::link::LinkError;
use ironwake_connection::session::{
    Invitation, LinkState, ProposalNews, Session, SessionEvent, SocialEvent,
};
use ironwake_shared::protocol::{
    Audience, ChatLine, ClientMessage, JoinRequest, Occupant, Phase, Proposal, Recap, Room,
    join_command,
};
use ironwake_shared::round::{Activity, Snapshot};
use ironwake_shared::{DecodeError, Dice, Seat, Text, Viewer};
use ironwake_tui::games::Participants;
use ironwake_tui::profile::Mutes;

use super::game::{self, DynPlainGame};
use super::result::{rating, result};

/// How many piped lines are read ahead in search of a `claim`.
const MAX_READ_AHEAD: usize = 1000;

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
const SLOW_HOST: &str = "Your friend can move only while this runs. For a match that is always \
    open, add --server SERVER; ironwake serve runs one.";

/// One match, from arriving at the server to the result.
pub(super) struct Dialogue {
    pub(super) mutes: Mutes,
    /// Whether input may have been written ahead of its prompt.
    pub(super) is_piped: bool,
    /// Whether the server stops when the player leaves.
    pub(super) is_hosting: bool,
    /// Piped lines that came at the prompt for waiting, and wait for the player's turn.
    read_ahead: VecDeque<String>,
    input_ended: bool,
    /// The round whose prompt was showing when the player could have begun the next line.
    asked_in: Option<u32>,
    /// Whether the player has been told of the claim that now stands.
    claim_offered: bool,
    plain_game: Option<Box<dyn DynPlainGame>>,
    dice: Dice,
    lines: Vec<String>,
    /// The latest of the lines that say what the player is waiting for or should do.
    status_line: Option<String>,
    /// The other players who have been reported as away.
    away: Vec<Seat>,
    /// Whether a resignation or a claim awaits its answer.
    concluding: bool,
    is_down: bool,
    over: bool,
}

impl Dialogue {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            is_down: false,
            mutes: Mutes::default(),
            is_piped: false,
            is_hosting: false,
            read_ahead: VecDeque::new(),
            input_ended: false,
            asked_in: None,
            claim_offered: false,
            plain_game: None,
            dice,
            lines: Vec::new(),
            status_line: None,
            away: Vec::new(),
            concluding: false,
            over: false,
        }
    }

    /// What has been said since the last call.
    pub(super) fn take_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    /// Whether the result has been told.
    pub(super) fn is_over(&self) -> bool {
        self.over
    }

    /// The prompt, while input is wanted.
    pub(super) fn prompt(&self, session: &Session) -> Option<&'static str> {
        let can_read = !self.input_ended && self.read_ahead.len() < MAX_READ_AHEAD;
        let is_waiting = (self.claim_offered || self.may_leave(session))
            && can_read
            && !self.concluding
            && !self.over;
        let may_admit = !self.is_piped && !session.join_requests().is_empty();
        let other = is_waiting.then_some("waiting> ").or(may_admit.then_some("admit> "));
        self.orders_prompt(session).or(other)
    }

    /// Notes that the input has ended, and tells whether that is in order: some of it is still to be
    /// played, or nothing is wanted of the player for now.
    pub(super) fn end_input(&mut self, session: &Session) -> bool {
        self.input_ended = true;
        self.leave_if_done(session);
        self.over || !self.read_ahead.is_empty()
    }

    /// Whether a slow match has all that it needs from the player.
    fn may_leave(&self, session: &Session) -> bool {
        let is_idle = match session.match_state() {
            Some(state) => {
                state.is_settled()
                    && state.outcome.is_none()
                    && state.activity() != Activity::Planning
            }
            None => session.room().is_some_and(|room| room.phase == Phase::Waiting),
        };
        is_idle && session.is_slow() && !self.is_hosting && !self.concluding
    }

    fn leave_if_done(&mut self, session: &Session) {
        if self.input_ended && self.read_ahead.is_empty() && !self.over && self.may_leave(session) {
            self.lines.push("Your seat is kept. ironwake status says when it is your move.".into());
            self.over = true;
        }
    }

    fn orders_prompt(&self, session: &Session) -> Option<&'static str> {
        let wanted = session.match_state()?.activity() == Activity::Planning;
        let plain_game =
            self.plain_game.as_ref().filter(|_| wanted && !self.concluding && !self.over)?;
        Some(plain_game.prompt())
    }

    /// Takes in what happened in the session. An error ends the dialogue.
    pub(super) fn handle(&mut self, session: &mut Session, event: SessionEvent) -> Result<()> {
        let is_down = matches!(session.link_state(), LinkState::Down { .. });
        let was_down = std::mem::replace(&mut self.is_down, is_down);
        match event {
            SessionEvent::Welcomed { again: true } => {
                self.lines.push("Connected again.".to_owned())
            }
            SessionEvent::Welcomed { again: false } => self
                .lines
                .extend(session.welcome().iter().flat_map(|it| &it.notices).map(Text::to_string)),
            SessionEvent::LinkState => match session.link_state() {
                LinkState::Down { cause, .. } if !was_down => {
                    self.lines.push(format!("{cause} Trying to get back."));
                }
                LinkState::Closed(cause) => bail!(cause.clone()),
                _ => {}
            },
            SessionEvent::Lobby => match session.queued() {
                Some(_) => self.set_status_line(Some("Waiting for an opponent.".to_owned())),
                None => bail!(
                    "You have no match in progress there, and plain mode has no lobby: join with \
                     an invite or with --quick GAME."
                ),
            },
            SessionEvent::Room => {
                self.enter(session)?;
                self.report_proposal(session);
            }
            SessionEvent::Invitation => self.say_invitation(session),
            SessionEvent::Snapshot { snapshot, resumed, same_round } => {
                self.handle_snapshot(session, &snapshot, resumed, same_round)?;
                self.report_recap(session)?;
                self.report_proposal(session);
            }
            SessionEvent::Step { change, new_round } => {
                let (names, viewer) = (session.names(), viewer(session));
                if let Some(plain_game) = &mut self.plain_game {
                    let lines = plain_game.advance(&change, Participants { viewer, names: &names });
                    self.lines.extend(lines.map_err(unreadable)?);
                    if new_round {
                        plain_game.begin_round();
                        self.status_line = None;
                    }
                }
            }
            SessionEvent::Status
            | SessionEvent::Archive(_)
            | SessionEvent::Devices(_)
            | SessionEvent::Leaderboard(_)
            | SessionEvent::Standings(_) => {}
            SessionEvent::RoomClosed => bail!("Every player has left, so the room is closed."),
            SessionEvent::Social(event) => self.handle_social(session, event),
            SessionEvent::Refused(reason) => {
                self.concluding = false;
                self.lines.push(reason.to_string());
            }
            SessionEvent::Unreachable(reason) => bail!(reason),
        }
        self.report_state(session);
        while self.orders_prompt(session).is_some()
            && let Some(line) = self.read_ahead.pop_front()
        {
            self.run_command(session, &line);
        }
        self.leave_if_done(session);
        Ok(())
    }

    /// Takes in a line from the player.
    pub(super) fn read(&mut self, session: &mut Session, line: &str) {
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

    fn run_command(&mut self, session: &mut Session, line: &str) {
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

    /// Chat is marked, so that no name can make a line pass for one of the game's.
    fn report_chat(&mut self, session: &Session, lines: &[ChatLine]) {
        let is_shown = |line: &&ChatLine| {
            line.audience != Audience::Lobby
                && (session.is_called(&line.from) || !self.mutes.hides_chat_from(&line.from))
        };
        self.lines.extend(
            lines.iter().filter(is_shown).map(|it| format!("[chat] {}: {}", it.from, it.text)),
        );
    }

    /// Without a match, the news keeps until its snapshot has come.
    fn report_proposal(&mut self, session: &mut Session) {
        if let Some(ProposalNews { text, asks }) =
            self.plain_game.as_ref().and_then(|_| session.take_proposal_news())
        {
            let how =
                asks.map(|it| format!(" Type {} to agree, or decline.", ProposalNews::noun(it)));
            self.lines.push(format!("[match] {text}{}", how.unwrap_or_default()));
        }
    }

    fn report_recap(&mut self, session: &mut Session) -> Result<()> {
        let recap = session.take_recap().filter(|it| it.unread > 0 || !it.views.is_empty());
        let Some((Recap { views, chat, unread }, room)) = recap.zip(session.room()) else {
            return Ok(());
        };
        let (names, open) = (session.names(), game::find(&room.game)?.open);
        self.lines.push("Since your last visit:".into());
        for view in views.iter().skip(1) {
            let participants = Participants { viewer: viewer(session), names: &names };
            self.lines.extend(open(view, participants).map_err(unreadable)?.1);
        }
        self.report_chat(session, &chat[chat.len().saturating_sub(unread as usize)..]);
        Ok(())
    }

    fn handle_social(&mut self, session: &mut Session, event: SocialEvent) {
        match event {
            SocialEvent::Said(lines) => self.report_chat(session, &lines),
            SocialEvent::Announcement(text) => self.lines.push(format!("[server] {text}")),
            SocialEvent::Unsaid { reason, .. } => self.lines.push(reason.to_string()),
            SocialEvent::JoinRequests(_) => self.put_join_request(session),
            SocialEvent::Challenge(_) | SocialEvent::ChallengeEnded(..) => {}
        }
    }

    /// Says `status_line`, unless that has just been said.
    fn set_status_line(&mut self, status_line: Option<String>) {
        if status_line.is_some() && status_line != self.status_line {
            self.lines.extend(status_line.clone());
            self.status_line = status_line;
        }
    }

    fn enter(&mut self, session: &Session) -> Result<()> {
        let Some(room) = session.room() else { return Ok(()) };
        game::find(&room.game)?;
        if room.you.is_none() {
            let waiting = room.phase == Phase::Waiting;
            self.set_status_line(
                waiting.then(|| "Watching. The match has not begun yet.".to_owned()),
            );
            return Ok(());
        }
        if self.plain_game.is_none() && self.status_line.is_none() {
            self.lines.extend((self.is_hosting && session.is_slow()).then(|| SLOW_HOST.to_owned()));
            self.say_invitation(session);
        }
        let waiting = room.phase == Phase::Waiting;
        self.set_status_line(waiting.then(|| "Waiting for an opponent.".to_owned()));
        Ok(())
    }

    /// Tells the host of a room with seats for friends how they get in.
    fn say_invitation(&mut self, session: &Session) {
        let Some((room, invitation)) = session.room().zip(session.invitation()) else { return };
        let is_friend = |(seat, occupant): (Seat, &Occupant)| {
            Some(seat) != room.you && !matches!(occupant, Occupant::Computer { .. })
        };
        let has_friends = Seat::all(room.seats.len()).zip(&room.seats).any(is_friend);
        if has_friends && room.you.is_some() && room.host == room.you {
            let Invitation { invite, links, ssh, .. } = invitation;
            self.lines.push(format!("Invite: {invite}"));
            self.lines.extend(links.iter().map(|link| format!("In a browser: {link}")));
            self.lines.extend(ssh.iter().map(|line| format!("Over ssh: {line}")));
            let caveat = invite.server.reach().caveat().map(|caveat| format!(" ({caveat})"));
            let how = format!(
                "Your friend runs: {}{}",
                join_command(&invite),
                caveat.unwrap_or_default()
            );
            self.set_status_line(Some(how));
        }
    }

    /// A script cannot answer, since its lines were written for the match.
    fn put_join_request(&mut self, session: &mut Session) {
        let Some(JoinRequest { id, name, address }) = session.join_requests().first().cloned()
        else {
            return;
        };
        let question = format!("[join] {name}, at {address}, asks to join.");
        if self.is_piped {
            session.request(ClientMessage::AnswerJoinRequest { id, admit: false });
            self.set_status_line(Some(format!("{question} They need the invite.")));
        } else {
            self.set_status_line(Some(format!("{question} Let them in? Type yes or no.")));
        }
    }

    fn handle_snapshot(
        &mut self,
        session: &Session,
        snapshot: &Snapshot,
        resumed: bool,
        same_round: bool,
    ) -> Result<()> {
        // A resignation or a claim that this snapshot does not show was lost with the connection.
        self.concluding = false;
        let Some(room) = session.room() else { return Ok(()) };
        if same_round && snapshot.outcome.is_none() && self.plain_game.is_some() {
            return Ok(());
        }
        let names = session.names();
        let participants = Participants { viewer: snapshot.viewer, names: &names };
        let game = game::find(&room.game)?;
        let (plain_game, latest) =
            (game.open)(&snapshot.encoded, participants).map_err(unreadable)?;
        if !resumed {
            let players = names.iter().map(Text::to_string).collect::<Vec<_>>().join(" against ");
            let settings: Vec<_> = room.settings.iter().map(|(k, v)| format!("{k}={v}")).collect();
            self.lines.push(format!("{}: {players} ({}).", game.title, settings.join(", ")));
            self.lines.push(match snapshot.status.round {
                round if room.you.is_none() => format!("Watching from round {round}."),
                1 => "Type help for the commands.".to_owned(),
                round => format!("Resumed in round {round}. Type board to see the position."),
            });
        }
        // A slow match has its recap instead.
        if !same_round && !session.is_slow() {
            self.lines.extend(latest);
        }
        // A spectator has no prompt at which to ask for what they have missed.
        if room.you.is_none() && snapshot.status.round > 1 {
            self.lines.extend(plain_game.board(participants));
        }
        (self.plain_game, self.status_line) = (Some(plain_game), None);
        Ok(())
    }

    /// Says what follows from the state of the match.
    fn report_state(&mut self, session: &Session) {
        let (Some(state), Some(plain_game)) = (session.match_state(), &self.plain_game) else {
            return;
        };
        let names = session.names();
        let participants = Participants { viewer: state.viewer, names: &names };
        if let Some(outcome) = &state.outcome {
            // The new ratings are in the room, which follows the last step.
            let awaits_ratings =
                |room: &Room| room.phase == Phase::Playing && !room.rating_changes.is_empty();
            if session.room().is_some_and(awaits_ratings) {
                return;
            }
            if !std::mem::replace(&mut self.over, true) {
                if participants.viewer == Viewer::Spectator {
                    self.lines.extend(plain_game.board(participants));
                }
                self.lines.extend(session.room().and_then(rating));
                self.lines.push(result(outcome, plain_game.explain(participants), participants));
            }
            return;
        }
        let seats = &state.status().seats;
        for (seat, status) in Seat::all(seats.len()).zip(seats) {
            let is_away = status.held_secs.is_some() && Viewer::Seat(seat) != participants.viewer;
            if is_away && !self.away.contains(&seat) {
                self.away.push(seat);
                self.lines
                    .push(format!("{} is away, and the seat is held.", participants.name(seat)));
            } else if !is_away && self.away.contains(&seat) {
                self.away.retain(|&other| other != seat);
                self.lines.push(format!("{} is back.", participants.name(seat)));
            }
        }
        let claim = session.claim();
        if let Some(claim) = claim.as_ref().filter(|_| !self.claim_offered) {
            let gain = if claim.wins { "take the win" } else { "play on without them" };
            self.lines.push(format!("{} Type claim to {gain}, or go on waiting.", claim.grounds()));
        }
        self.claim_offered = claim.is_some();
        let lead_in = self.orders_prompt(session).and_then(|_| plain_game.lead_in());
        self.set_status_line(lead_in);
        self.asked_in = self.asked_in.or(self.orders_prompt(session).and(round(session)));
    }
}

fn round(session: &Session) -> Option<u32> {
    Some(session.match_state()?.status().round)
}

fn viewer(session: &Session) -> Viewer {
    session.match_state().map_or(Viewer::Spectator, |state| state.viewer)
}

/// A line without the case and punctuation that dictation adds.
fn command(line: &str) -> String {
    line.trim_matches(|c: char| c.is_whitespace() || "\"'.!".contains(c)).to_lowercase()
}

fn unreadable(_: DecodeError) -> LinkError {
    LinkError::Malformed
}
