//! What a room's players ask of it: proposals, settings and another match.

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{NextMatch, Phase, Proposal, Score};
use ironwake_shared::{AnyGame, Seat};

use super::Room;
use crate::hub::context::Context;
use crate::hub::refusal::{Refusal, Result};
use crate::hub::rooms::proposals;
use crate::store::{PlayerId, SeatOwner};

impl Room {
    /// Proposes something in the match, or agrees to it.
    pub(crate) fn propose(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        proposal: Proposal,
    ) -> Result {
        let seat = self.table.seat_in_play(player)?;
        proposals::check(&self.table, cx, proposal)?;
        let is_in_force = proposal == Proposal::Pause && self.details.proposals.is_paused;
        let agreed = self.details.proposals.agreed_mut(proposal);
        if is_in_force || agreed.contains(&seat) {
            return Ok(());
        } else if agreed.is_empty() && !self.new_proposals.try_spend(cx.now.moment) {
            return Err(Refusal::TooManyProposals);
        }
        agreed.push(seat);
        proposals::settle(&mut self.details.proposals, &mut self.table, cx);
        // The result shows the room.
        if self.table.phase() == Phase::Playing {
            self.table.publish(cx, &self.details);
        }
        Ok(())
    }

    /// Declines or withdraws `proposal`, or ends a pause.
    pub(crate) fn reject(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        proposal: Proposal,
    ) -> Result {
        self.table.seat_in_play(player)?;
        let before = self.details.proposals.clone();
        self.details.proposals.agreed_mut(proposal).clear();
        if proposal == Proposal::Pause && before.is_paused {
            proposals::set_paused(&mut self.details.proposals, &mut self.table, cx, false);
        }
        if self.details.proposals != before {
            self.table.publish(cx, &self.details);
        }
        Ok(())
    }

    /// Asks for a rematch of another kind, and takes back everyone else's wish for one.
    pub(crate) fn propose_next(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        game: &'static AnyGame,
        settings: Settings,
    ) -> Result {
        let by = self.seat_after_match(player)?;
        let seats = self.table.seats();
        let bot = seats.players().find(|&id| id != player && cx.players.is_bot(id));
        if let Some(bot) = bot.filter(|_| game.info.id != self.table.game().info.id) {
            return Err(Refusal::BotCannotSwitch(cx.players.name(bot)));
        } else if settings.players() < seats.players().count() {
            return Err(Refusal::TooFewSeats(seats.players().count()));
        } else if !self.new_proposals.try_spend(cx.now.moment) {
            return Err(Refusal::TooManyProposals);
        }
        for state in self.table.seats_mut().iter_mut() {
            if let SeatOwner::Player { rematch, .. } = &mut state.owner {
                *rematch = false;
            }
        }
        self.details.proposals.next = Some(NextMatch { by, game: game.info.id.into(), settings });
        self.ask_rematch(cx, player)
    }

    pub(crate) fn configure(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        settings: &Settings,
        public: bool,
    ) -> Result {
        self.check_host(player)?;
        let settings = settings.checked(&self.table.game().info)?;
        let players = self.table.seats().players().count();
        if settings.players() < players {
            return Err(Refusal::TooFewSeats(players));
        }
        self.set_settings(settings);
        self.details.public = public;
        self.advance(cx);
        Ok(())
    }

    pub(crate) fn seat_computer(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        seat: Seat,
        level: Option<Level>,
    ) -> Result {
        self.check_host(player)?;
        let seats = self.table.seats_mut();
        seats.get(seat).filter(|it| it.owner.player().is_none()).ok_or(Refusal::SeatTaken)?;
        seats[seat].owner = level.map_or(SeatOwner::Empty, SeatOwner::Computer);
        self.details.score = Score::default();
        self.advance(cx);
        Ok(())
    }

    pub(crate) fn ask_rematch(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let seat = self.seat_after_match(player)?;
        if let SeatOwner::Player { rematch, .. } = &mut self.table.seats_mut()[seat].owner {
            *rematch = true;
        }
        self.advance(cx);
        Ok(())
    }

    /// Gives up any solo match in progress, and begins another in the same room.
    pub(crate) fn restart(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        settings: &Settings,
    ) -> Result {
        let settings = settings.checked(&self.table.game().info)?;
        if !(self.table.settings().is_solo() && settings.is_solo()) {
            return Err(Refusal::NotSolo);
        }
        if self.table.phase() == Phase::Playing {
            self.table.resign(cx, player)?;
            self.handle_match_events(cx);
        }
        self.table.set_settings(settings);
        self.ask_rematch(cx, player)
    }

    fn seat_after_match(&self, player: PlayerId) -> Result<Seat> {
        let seat = self.table.seats().of(player).filter(|_| self.table.phase() == Phase::Finished);
        seat.ok_or(Refusal::NotFinished)
    }

    fn check_host(&self, player: PlayerId) -> Result {
        match self.table.phase() {
            _ if self.details.host != Some(player) => Err(Refusal::NotHost),
            _ if self.table.seats().challenged().is_some() => Err(Refusal::ChallengeIsOpen),
            Phase::Waiting => Ok(()),
            Phase::Playing | Phase::Finished => Err(Refusal::AlreadyBegun),
        }
    }
}
