//! What plain mode says of the room, the match and the other players.

use anyhow::Result;
use ironwake_connection::session::{Invitation, ProposalNews, Session, SocialEvent};
use ironwake_shared::protocol::{
    Audience, ChatLine, ClientMessage, JoinRequest, Occupant, Phase, Recap, Room, join_command,
};
use ironwake_shared::round::Snapshot;
use ironwake_shared::{Seat, Text, Viewer};
use ironwake_tui::games::Participants;

use super::{Dialogue, round, unreadable, viewer};
use crate::plain::game;
use crate::plain::result::{rating, result};

const SLOW_HOST: &str = "Your friend can move only while this runs. For a match that is always \
    open, add --server SERVER; ironwake serve runs one.";

impl Dialogue {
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
    pub(super) fn report_proposal(&mut self, session: &mut Session) {
        if let Some(ProposalNews { text, asks }) =
            self.plain_game.as_ref().and_then(|_| session.take_proposal_news())
        {
            let how =
                asks.map(|it| format!(" Type {} to agree, or decline.", ProposalNews::noun(it)));
            self.lines.push(format!("[match] {text}{}", how.unwrap_or_default()));
        }
    }

    pub(super) fn report_recap(&mut self, session: &mut Session) -> Result<()> {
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

    pub(super) fn handle_social(&mut self, session: &mut Session, event: SocialEvent) {
        match event {
            SocialEvent::Said(lines) => self.report_chat(session, &lines),
            SocialEvent::Announcement(text) => self.lines.push(format!("[server] {text}")),
            SocialEvent::Unsaid { reason, .. } => self.lines.push(reason.to_string()),
            SocialEvent::JoinRequests(_) => self.put_join_request(session),
            SocialEvent::Challenge(_) | SocialEvent::ChallengeEnded(..) => {}
        }
    }

    /// Says `status_line`, unless that has just been said.
    pub(super) fn set_status_line(&mut self, status_line: Option<String>) {
        if status_line.is_some() && status_line != self.status_line {
            self.lines.extend(status_line.clone());
            self.status_line = status_line;
        }
    }

    pub(super) fn enter(&mut self, session: &Session) -> Result<()> {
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
    pub(super) fn say_invitation(&mut self, session: &Session) {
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

    pub(super) fn handle_snapshot(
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
    pub(super) fn report_state(&mut self, session: &Session) {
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
