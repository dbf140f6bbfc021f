//! One match of a comparison.
//!
//! The runner's clock stands still while the seats are asked, one after another, and jumps to the
//! deadline only when the round waits for nothing else. So a tick lasts as long as its answers
//! take, and no result depends on how busy the machine is, short of a timeout.

use std::sync::Mutex;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result};
use ironwake_shared::game::{Opening, Outcome};
use ironwake_shared::replay::Replay;
use ironwake_shared::round::{
    Activity, Effect, MatchMessage, Moment, Presence, Record, Runner, Submission,
};
use ironwake_shared::{Dice, Payload, Seat, Seed, Viewer};

use super::faults::{Conduct, FaultTracker};
use super::plan::Plan;
use super::tally::{Tally, lock};
use crate::player::Player;
use crate::request::MoveError;

struct MatchRun<'a> {
    plan: &'a Plan,
    faults: &'a FaultTracker,
    tally: &'a Mutex<Tally>,
    /// Counted from 1, as in messages and file names.
    number: u32,
    runner: Runner,
    record: Record,
    now: Moment,
    sides: Vec<Side<'a>>,
}

/// An entrant in a seat.
struct Side<'a> {
    entrant: usize,
    player: &'a mut Player,
    /// Whether it was barred before the match began, and so is told nothing.
    barred: bool,
    /// How many of its latest rounds ran out, in a row.
    late: u32,
}

/// Plays the match at `index`, and counts it in `tally`.
pub(super) async fn play(
    plan: &Plan,
    faults: &FaultTracker,
    index: u32,
    players: &mut [Player],
    tally: &Mutex<Tally>,
) -> Result<Replay> {
    let mut dice = Dice::new(seed(plan.seed, index));
    // The first seat always begins, so rotating the seats shares that out too.
    let opening = Opening { dice: Dice::new(dice.seed()), first: Seat(0) };
    let record = Record::new(plan.game, plan.settings.clone(), opening);
    let (seats, now) = (players.len(), Moment::default());
    let runner = Runner::new(plan.game, &record, &vec![Presence::Here; seats], now)?;
    let side =
        |(entrant, player)| Side { entrant, player, barred: faults.is_barred(entrant), late: 0 };
    let mut sides: Vec<_> = players.iter_mut().enumerate().map(side).collect();
    sides.rotate_left(index as usize % seats);

    let mut run = MatchRun { plan, faults, tally, number: index + 1, runner, record, now, sides };
    run.begin(&mut dice)?;
    let outcome = loop {
        match run.runner.outcome() {
            Some(outcome) => break outcome.clone(),
            None => run.play_round().await?,
        }
        // Computers never wait, and the worker must notice when it is told to stop.
        tokio::task::yield_now().await;
    };
    run.end(&outcome)?;
    lock(tally).rounds.add((run.runner.round() - 1).into());

    let names = run.sides.iter().map(|side| plan.players[side.entrant].to_string().into());
    let ended_at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    Ok(Replay { names: names.collect(), record: run.record, outcome, ended_at })
}

/// A match's chance depends on nothing but the plan's seed and its own place.
fn seed(base: u64, index: u32) -> Seed {
    let mut seed = Seed::from(base);
    seed.0[8..12].copy_from_slice(&index.to_le_bytes());
    seed
}

impl MatchRun<'_> {
    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.sides.len())
    }

    fn begin(&mut self, dice: &mut Dice) -> Result<()> {
        let plan = self.plan;
        for (seat, side) in self.seats().zip(&mut self.sides) {
            let dice = Dice::new(dice.seed());
            if !side.barred {
                side.player.begin(plan.game, &plan.settings, seat, dice);
                side.player.handle(&MatchMessage::Snapshot(self.runner.snapshot(seat.into())))?;
            }
        }
        Ok(())
    }

    async fn play_round(&mut self) -> Result<()> {
        let round = self.runner.round();
        for seat in self.seats() {
            if self.awaits(seat, round) {
                self.take_turn(seat, round).await;
                self.deliver_messages()?;
            }
        }
        match self.runner.deadline() {
            Some(_) if self.runner.round() == round => self.now = self.runner.run_out_round(),
            // Without a clock, nothing else would close a round that a seat has missed.
            _ => {
                for seat in self.seats() {
                    if self.awaits(seat, round) {
                        self.submit(seat, round, None);
                    }
                }
            }
        }
        self.deliver_messages()
    }

    fn awaits(&self, seat: Seat, round: u32) -> bool {
        self.runner.round() == round && self.runner.activity(seat) == Activity::Planning
    }

    async fn take_turn(&mut self, seat: Seat, round: u32) {
        let side = &mut self.sides[seat.index()];
        if self.faults.is_barred(side.entrant) {
            return self.runner.handle_resignation(self.now, seat);
        }
        let (asked, late_before) = (Instant::now(), std::mem::take(&mut side.late));
        side.player.ask(self.plan.timeout);
        while side.player.is_asked() {
            match side.player.answer().await {
                Ok(orders) => {
                    let took = asked.elapsed();
                    lock(self.tally).scores[side.entrant].record_move(took);
                    self.faults.record_orders(side.entrant);
                    return self.submit(seat, round, Some(orders));
                }
                Err(error) => {
                    if matches!(error, MoveError::Late { .. }) {
                        side.late = late_before + 1;
                    }
                    lock(self.tally).scores[side.entrant].faults += 1;
                    self.faults.report(side.entrant, self.number, &error);
                }
            }
        }
        lock(self.tally).scores[side.entrant].missed_rounds += 1;
        if side.player.has_given_up() {
            self.runner.handle_resignation(self.now, seat);
        }
    }

    fn submit(&mut self, seat: Seat, round: u32, orders: Option<Payload>) {
        self.runner.handle_orders(self.now, seat, Submission { round, orders, ready: true });
    }

    fn deliver_messages(&mut self) -> Result<()> {
        while let Some(effect) = self.runner.poll_effect() {
            match effect {
                Effect::StoreStep { step, .. } => self.record.steps.push(step),
                Effect::Tell(Viewer::Seat(seat), message) if !self.sides[seat.index()].barred => {
                    self.sides[seat.index()].player.handle(&message)?;
                }
                Effect::Tell(..) | Effect::StoreOrders(..) => {}
            }
        }
        Ok(())
    }

    fn end(&mut self, outcome: &Outcome) -> Result<()> {
        for (seat, side) in self.seats().zip(&mut self.sides) {
            let verdict =
                outcome.verdict(seat).context("The rules left a seat without a result.")?;
            let points = outcome.score(seat).map(|score| score.points);
            lock(self.tally).scores[side.entrant].record_match(verdict, points);
            side.player.end(verdict);
            let conduct = match (side.late, side.player.has_given_up()) {
                (0 | 1, false) => Conduct::Good,
                (0, true) => Conduct::Failed,
                _ => Conduct::Hung,
            };
            if conduct == Conduct::Hung {
                *side.player = Player::new(self.plan.players[side.entrant].clone());
            }
            self.faults.record_match(side.entrant, conduct);
        }
        Ok(())
    }
}
