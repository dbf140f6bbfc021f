//! Compares the clients' transcripts of a match with its stored record.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use ironwake_shared::game::{EncodedView, Ending, Game, Outcome, Step};
use ironwake_shared::games::magellan::Magellan;
use ironwake_shared::round::{
    Activity, MatchMessage, Moment, Presence, Record, Runner, Snapshot, Submission, Update,
};
use ironwake_shared::{Payload, Seat, games};

use super::recording_client::{Entry, Transcript, is_rate_limit};
use super::store_reader::Stored;

/// How much was compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Checked {
    pub(super) clients: usize,
    pub(super) rounds: usize,
    pub(super) orders: usize,
    pub(super) views: usize,
    pub(super) resumptions: usize,
    pub(super) probes: usize,
    /// Orders that were refused because their round had run out.
    pub(super) late: usize,
}

pub(super) fn audit(stored: &Stored, clients: &[Transcript], checked: &mut Checked) -> Result<()> {
    let replay = Replay::of(stored)?;
    checked.rounds += stored.record.steps.len();
    for transcript in clients {
        let seat = transcript.iter().find_map(|entry| match entry {
            Entry::Received(MatchMessage::Snapshot(snapshot)) => snapshot.viewer.seat(),
            _ => None,
        });
        let seat = seat.context("a client never had a seat")?;
        let (round, standing, acknowledged, probed, unanswered) = Default::default();
        let replay = &replay;
        TranscriptCheck {
            replay,
            seat,
            checked,
            round,
            standing,
            acknowledged,
            probed,
            unanswered,
        }
        .check(transcript)?;
    }
    Ok(())
}

/// The match according to its record.
struct Replay<'a> {
    /// For each round, each seat's orders.
    orders: Vec<&'a [Option<Payload>]>,
    /// For each round and then for the end, what each seat may know as it opens.
    views: Vec<Vec<EncodedView>>,
    outcome: &'a Outcome,
    /// Whether its rounds pass whoever is ready.
    has_ticks: bool,
}

impl<'a> Replay<'a> {
    fn of(Stored { record, outcome }: &'a Stored) -> Result<Self> {
        ensure!(outcome.ending == Ending::Played, "it did not end by play: {outcome:?}");
        let (game, mut now) = (games::find(&record.game)?, Moment::default());
        let has_ticks = game.info.id == Magellan::INFO.id;
        let seats = Seat::all(record.settings.players());
        let start = Record { steps: Vec::new(), ..record.clone() };
        let presences = vec![Presence::Computer; record.settings.players()];
        let mut runner = Runner::new(game, &start, &presences, now)?;
        let look =
            |runner: &Runner| seats.clone().map(|seat| runner.encoded(seat.into())).collect();
        let mut replay =
            Self { orders: Vec::new(), views: vec![look(&runner)], outcome, has_ticks };
        for (round, step) in (1..).zip(&record.steps) {
            let Step::Round(orders) = step else { bail!("it did not end by play: {step:?}") };
            let acts = |(seat, _): &(Seat, _)| runner.activity(*seat) == Activity::Planning;
            for (seat, orders) in seats.clone().zip(orders.clone()).filter(acts).collect::<Vec<_>>()
            {
                runner.handle_orders(now, seat, Submission { round, orders, ready: true });
            }
            if has_ticks {
                now = runner.run_out_round();
            }
            ensure!(runner.round() == round + 1, "the step for round {round} cannot be played");
            replay.orders.push(orders);
            replay.views.push(look(&runner));
        }
        ensure!(runner.outcome() == Some(outcome), "its steps do not lead to its result");
        Ok(replay)
    }
}

/// One client's transcript, part of the way through.
struct TranscriptCheck<'a> {
    replay: &'a Replay<'a>,
    seat: Seat,
    checked: &'a mut Checked,
    /// The open round, or 0 before the first snapshot.
    round: u32,
    /// What the server may rightly hold for that round: the latest acknowledged submission, if
    /// there is one, and all that were sent after it.
    standing: Vec<&'a Submission>,
    acknowledged: bool,
    /// Whether the client has been probed in that round. Until then, its clock cannot run out.
    probed: bool,
    /// Sent on the present connection, oldest first.
    unanswered: VecDeque<&'a Submission>,
}

impl<'a> TranscriptCheck<'a> {
    fn check(mut self, transcript: &'a [Entry]) -> Result<()> {
        let (mut seen_in, mut outcome) = (0, None);
        for entry in transcript {
            self.take(entry).with_context(|| format!("{:?} in round {}", self.seat, self.round))?;
            match entry {
                Entry::Saw(_) => seen_in = self.round,
                Entry::Received(MatchMessage::Snapshot(snapshot)) => {
                    outcome = snapshot.outcome.as_ref()
                }
                Entry::Received(MatchMessage::Update(update)) => outcome = update.outcome.as_ref(),
                _ => {}
            }
        }
        let saw_the_end = seen_in as usize == self.replay.views.len();
        ensure!(saw_the_end, "{:?} never saw the final view", self.seat);
        ensure!(outcome == Some(self.replay.outcome), "{:?} heard another result", self.seat);
        self.checked.clients += 1;
        Ok(())
    }

    fn take(&mut self, entry: &'a Entry) -> Result<()> {
        match entry {
            Entry::Connected => self.unanswered.clear(),
            Entry::Sent(submission) => {
                self.standing.push(submission);
                self.unanswered.push_back(submission);
            }
            Entry::Received(MatchMessage::Accepted(_)) => self.acknowledge()?,
            Entry::Received(MatchMessage::Snapshot(snapshot)) => self.resume(snapshot)?,
            Entry::Received(MatchMessage::Update(update)) => self.advance(update)?,
            Entry::Received(MatchMessage::Status(status)) => {
                ensure!(status.round == self.round, "a status tells of round {}", status.round);
            }
            Entry::Received(MatchMessage::Probe) => {
                self.probed = true;
                self.checked.probes += 1;
            }
            Entry::Received(MatchMessage::Refused { round, reason }) => {
                if *round < self.round {
                    self.checked.late += 1;
                } else {
                    ensure!(is_rate_limit(reason), "orders were refused: {reason}");
                    self.unanswered.pop_front();
                }
            }
            Entry::Saw(view) => {
                ensure!(*view == self.encoded()?.view, "the view differs from the record's");
                self.checked.views += 1;
            }
        }
        Ok(())
    }

    fn acknowledge(&mut self) -> Result<()> {
        let answered = self.unanswered.pop_front().context("an answer to nothing")?;
        self.standing = [answered].into_iter().chain(self.unanswered.iter().copied()).collect();
        self.acknowledged = true;
        self.checked.orders += 1;
        Ok(())
    }

    /// A client gives new orders when its old ones are gone, so only the snapshot shows that loss.
    fn resume(&mut self, snapshot: &Snapshot) -> Result<()> {
        let round = snapshot.status.round;
        ensure!(round >= self.round, "the match went back to round {round}");
        self.checked.resumptions += usize::from(self.round > 0);
        if round > self.round {
            self.close_round(round)?;
        } else if self.acknowledged {
            let kept =
                snapshot.submitted.as_ref().is_some_and(|kept| self.standing.contains(&kept));
            ensure!(kept, "acknowledged orders are missing from a snapshot");
        }
        ensure!(snapshot.encoded == *self.encoded()?, "a snapshot differs from the record");
        Ok(())
    }

    fn advance(&mut self, update: &Update) -> Result<()> {
        let round = update.status.round;
        ensure!(round == self.round + 1, "an update opens round {round}");
        if !self.unanswered.is_empty() && !self.may_run_out() {
            self.acknowledge()?;
        }
        self.close_round(round)?;
        ensure!(update.change.events == self.encoded()?.events, "events differ from the record's");
        Ok(())
    }

    /// Whether the open round can end without this seat's orders.
    fn may_run_out(&self) -> bool {
        self.replay.has_ticks || self.probed
    }

    fn close_round(&mut self, next: u32) -> Result<()> {
        if self.acknowledged || !(self.standing.is_empty() || self.may_run_out()) {
            let stored = self.of_round(&self.replay.orders)?.get(self.seat.index());
            let kept = self.standing.iter().any(|sent| Some(&sent.orders) == stored);
            ensure!(kept, "the orders are missing from the record");
        }
        self.standing.clear();
        self.unanswered.clear();
        (self.round, self.acknowledged, self.probed) = (next, false, false);
        Ok(())
    }

    fn encoded(&self) -> Result<&'a EncodedView> {
        self.of_round(&self.replay.views)?.get(self.seat.index()).context("there is no such seat")
    }

    fn of_round<T>(&self, rounds: &'a [T]) -> Result<&'a T> {
        let index = (self.round as usize).checked_sub(1);
        index.and_then(|index| rounds.get(index)).context("the record has no such round")
    }
}
