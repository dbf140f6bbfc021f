//! The clocks of a match, and what absence does to them.
//!
//! A dropped connection must cost nothing, and leaving must not stall an opponent for ever. Every
//! clock runs only while the server does, so downtime costs nobody anything.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::absence::{FIVE_MINUTES, WEEK};
use super::probe::{Checkpoint, Probe};
use super::{AbsenceRule, Activity, Clock};
use crate::Seat;
use crate::game::Pace;

/// How long in all a rated match's clock waits for one absent seat.
const PAUSE_ALLOWANCE: Duration = Duration::from_secs(2 * 60);
/// The most time that a round gets back when a connection turns out to be dead.
const MOST_REFUNDED: Duration = Duration::from_secs(15);
/// The least that a seat is held after a restart, so that nobody loses a race to reconnect.
const RESTART_GRACE: Duration = Duration::from_secs(30);
/// How long ticks go on without a player, so that a brief drop does not freeze the others' game.
const TICKS_GO_ON: Duration = Duration::from_secs(10);
/// The most lost time that later ticks make up for.
const MOST_BEHIND: Duration = Duration::from_secs(5);
/// How long a slow match is kept while it is paused and nobody looks in.
const SLOW_PAUSE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A point in time, as the span since an origin of the caller's choosing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub Duration);

impl Moment {
    /// The time since `earlier`, or zero if that is not earlier.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span))
    }
}

/// Who is in a seat right now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// A computer player, which is never away and never waits.
    Computer,
    /// A connected player.
    Here,
    /// A player who is not connected.
    Away,
}

/// The readings of a match's clocks, which can be stored and restored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    /// The round that `round_used` belongs to.
    round: u32,
    round_used: Duration,
    /// How far ticks are behind their schedule, besides what `round_used` makes up for.
    behind: Duration,
    /// Unbroken time with no player connected.
    deserted: Duration,
    seats: Vec<SeatClock>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SeatClock {
    presence: Presence,
    pause_left: Duration,
    /// Time away while someone waited: in all under [`AbsenceRule::Allowance`], else unbroken.
    away: Duration,
    /// Rounds in a row that ran out while the player's connection worked.
    missed: u8,
    /// Not stored, since no connection outlives the server.
    #[serde(skip)]
    liveness: Liveness,
}

/// What is known of a player's connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Liveness {
    probe: Probe,
    /// The latest point in the open round at which it was probed.
    probed_at: Option<Checkpoint>,
    /// Whether the player came back during the open round, and so did not have all of it.
    resumed: bool,
}

impl SeatClock {
    fn new(presence: Presence) -> Self {
        let (away, missed, liveness) = Default::default();
        Self { presence, pause_left: PAUSE_ALLOWANCE, away, missed, liveness }
    }

    /// Whether the player is disconnected, or connected and out of reach.
    fn is_away(&self) -> bool {
        self.presence == Presence::Away || self.liveness.probe == Probe::TimedOut
    }

    fn is_here(&self) -> bool {
        self.presence == Presence::Here && !self.is_away()
    }
}

/// What the clocks need to know about the open round.
pub(super) struct RoundInfo {
    pub(super) pace: Pace,
    pub(super) activities: Vec<Activity>,
    /// Whether players may join.
    pub(super) is_open: bool,
    pub(super) rule: AbsenceRule,
    /// Whether the players have agreed to stop the clocks.
    pub(super) is_paused: bool,
}

impl RoundInfo {
    /// How long the match is kept with nobody in it. A newcomer should not find an open one stale.
    fn abandon_after(&self) -> Duration {
        match self.rule {
            _ if self.is_open => FIVE_MINUTES,
            AbsenceRule::Slow => SLOW_PAUSE,
            _ => WEEK,
        }
    }

    /// Whether it matters who is connected.
    fn counts_absence(&self) -> bool {
        self.rule != AbsenceRule::Slow && !self.is_paused
    }
}

/// What it means that a clock has run out.
pub(super) enum Expiry {
    Round,
    Seats(Vec<Seat>),
    Match,
}

impl Clocks {
    pub(super) fn new(round: u32, presences: &[Presence]) -> Self {
        let seats = presences.iter().copied().map(SeatClock::new).collect();
        let (round_used, behind, deserted) = Default::default();
        Self { round, round_used, behind, deserted, seats }
    }

    /// Gives a newcomer's seat fresh readings. They are away until they arrive.
    pub(super) fn admit(&mut self, seat: Seat) {
        let fresh = SeatClock::new(Presence::Away);
        match self.seats.get_mut(seat.index()) {
            Some(earlier) => *earlier = fresh,
            None => self.seats.push(fresh),
        }
    }

    /// Restores stored readings. A round that opened after they were stored has its full time.
    pub(super) fn resume_from(&mut self, stored: Self, rule: AbsenceRule) {
        let is_current = stored.round == self.round;
        if is_current {
            self.round_used = stored.round_used;
            self.deserted = stored.deserted;
        }
        for (seat, stored) in self.seats.iter_mut().zip(stored.seats) {
            seat.pause_left = stored.pause_left;
            if stored.presence == Presence::Away || rule == AbsenceRule::Allowance {
                seat.away = stored.away.min(rule.hold() - RESTART_GRACE);
            }
            // The player may have acted since an older count was stored.
            if is_current {
                seat.missed = stored.missed;
            }
        }
    }

    pub(super) fn presence(&self, seat: Seat) -> Option<Presence> {
        self.seats.get(seat.index()).map(|seat| seat.presence)
    }

    /// Notes fresh evidence of a player's presence, and tells whether they have left or returned.
    pub(super) fn set_presence(
        &mut self,
        seat: Seat,
        presence: Presence,
        rule: AbsenceRule,
    ) -> bool {
        let Some(seat) = self.seats.get_mut(seat.index()) else { return false };
        let was_away = seat.is_away();
        (seat.presence, seat.liveness.probe) = (presence, Probe::Answered);
        if was_away && !seat.is_away() {
            seat.liveness.resumed = true;
            self.deserted = Duration::ZERO;
            if rule != AbsenceRule::Allowance {
                seat.away = Duration::ZERO;
            }
        }
        was_away != seat.is_away()
    }

    /// The seats that are due a probe, which is taken as sent.
    pub(super) fn take_probes(&mut self, round_info: &RoundInfo) -> Vec<Seat> {
        let Pace::Clock(limit) = round_info.pace else { return Vec::new() };
        let reached =
            Checkpoint::reached(self.round_used, limit).filter(|_| round_info.counts_absence());
        let mut due = Vec::new();
        for ((seat, it), &activity) in
            Seat::all(self.seats.len()).zip(&mut self.seats).zip(&round_info.activities)
        {
            if activity == Activity::Planning
                && it.is_here()
                && it.liveness.probe == Probe::Answered
            {
                if it.liveness.probed_at < reached {
                    it.liveness.probe = Probe::SENT;
                    due.push(seat);
                }
                it.liveness.probed_at = reached;
            }
        }
        due
    }

    /// Closes the round, in which the `Planning` seats of `round_info` ran out of time.
    pub(super) fn next_round(&mut self, round_info: &RoundInfo) {
        self.round = self.round.saturating_add(1);
        (self.round_used, self.behind) = match round_info.pace {
            // A late tick shortens those after it, each by half at most, until they are on schedule.
            Pace::Tick(tick) => {
                let late = self.round_used.saturating_add(self.behind).saturating_sub(tick);
                let made_up = late.min(tick / 2);
                (made_up, (late - made_up).min(MOST_BEHIND))
            }
            Pace::Untimed | Pace::Clock(_) => (Duration::ZERO, Duration::ZERO),
        };
        let is_slow = round_info.rule == AbsenceRule::Slow;
        for (seat, activity) in self.seats.iter_mut().zip(&round_info.activities) {
            match activity {
                Activity::Ready => seat.missed = 0,
                Activity::Planning if is_slow || (seat.is_here() && !seat.liveness.resumed) => {
                    seat.missed = seat.missed.saturating_add(1);
                }
                _ => {}
            }
            seat.liveness = Liveness { probe: seat.liveness.probe, ..Liveness::default() };
        }
    }

    pub(super) fn missed(&self, seat: Seat) -> u8 {
        self.seats.get(seat.index()).map_or(0, |seat| seat.missed)
    }

    /// Lets `elapsed` pass on whichever clocks are running.
    pub(super) fn run(&mut self, elapsed: Duration, round_info: &RoundInfo) {
        if self.is_deserted(round_info) {
            self.deserted = self.deserted.saturating_add(elapsed);
            return;
        }
        let unpaused = elapsed.saturating_sub(self.pause(round_info));
        self.round_used = self.round_used.saturating_add(unpaused);
        for (seat, &activity) in self.seats.iter_mut().zip(&round_info.activities) {
            if !round_info.counts_absence() {
                seat.liveness.probe.run(elapsed);
            } else if seat.is_away() {
                seat.away = seat.away.saturating_add(elapsed);
                if activity == Activity::Planning {
                    seat.pause_left = seat.pause_left.saturating_sub(elapsed);
                }
            } else if seat.liveness.probe.run(elapsed) && activity == Activity::Planning {
                // The connection died some time ago, so the pause starts that much earlier.
                let refund = self.round_used.min(MOST_REFUNDED).min(seat.pause_left);
                self.round_used -= refund;
                seat.pause_left -= refund;
            }
        }
    }

    /// The time until a clock runs out, a pause ends or a probe is due, if nothing else happens first.
    pub(super) fn until_next_event(&self, round_info: &RoundInfo) -> Option<Duration> {
        if self.is_deserted(round_info) {
            return Some(round_info.abandon_after().saturating_sub(self.deserted));
        }
        let round = match (self.pause(round_info), round_info.pace) {
            (Duration::MAX, _) => None,
            (Duration::ZERO, Pace::Clock(limit)) if self.round_used < limit / 2 => {
                Some(limit / 2 - self.round_used)
            }
            (Duration::ZERO, _) => self
                .round_left(round_info)
                .filter(|left| !(left.is_zero() && self.awaits_reply(round_info))),
            (pause, _) => Some(pause),
        };
        let probes = self.seats.iter().filter_map(|seat| seat.liveness.probe.time_left());
        probes.chain(self.shortest_hold(round_info)).chain(round).min()
    }

    pub(super) fn expiry(&self, round_info: &RoundInfo) -> Option<Expiry> {
        if self.is_deserted(round_info) {
            return (self.deserted >= round_info.abandon_after()).then_some(Expiry::Match);
        }
        let overdue = self.overdue(round_info);
        if !overdue.is_empty() && round_info.rule != AbsenceRule::Claim {
            return Some(Expiry::Seats(overdue));
        }
        let is_held_up = !self.pause(round_info).is_zero() || self.awaits_reply(round_info);
        (self.round_left(round_info) == Some(Duration::ZERO) && !is_held_up)
            .then_some(Expiry::Round)
    }

    /// The seats that have been held for their full time.
    pub(super) fn overdue(&self, round_info: &RoundInfo) -> Vec<Seat> {
        let is_overdue = |&seat: &Seat| self.held(seat, round_info) == Some(Duration::ZERO);
        Seat::all(self.seats.len()).filter(is_overdue).collect()
    }

    /// The least time that is left on any hold that is running down.
    pub(super) fn shortest_hold(&self, round_info: &RoundInfo) -> Option<Duration> {
        let held = Seat::all(self.seats.len()).filter_map(|seat| self.held(seat, round_info));
        let is_running = |left: &Duration| !left.is_zero() || round_info.rule != AbsenceRule::Claim;
        held.filter(is_running).min().filter(|_| !self.is_deserted(round_info))
    }

    /// The part of the readings whose changes viewers cannot work out by counting down.
    pub(super) fn summary(&self, round_info: &RoundInfo) -> impl PartialEq + use<> {
        let away = self.seats.iter().filter(|seat| seat.is_away()).count();
        (std::mem::discriminant(&self.reading(round_info)), away, self.overdue(round_info))
    }

    pub(super) fn reading(&self, round_info: &RoundInfo) -> Clock {
        let Some(left) = self.round_left(round_info) else { return Clock::Off };
        let left_ms = u32::try_from(left.as_millis()).unwrap_or(u32::MAX);
        if self.is_deserted(round_info) || !self.pause(round_info).is_zero() {
            Clock::Paused { left_ms }
        } else {
            Clock::Running { left_ms }
        }
    }

    /// How much longer `seat` is held, if its player is away and still in the match.
    pub(super) fn held(&self, seat: Seat, round_info: &RoundInfo) -> Option<Duration> {
        let (clock, activity) = self.seat_clocks(round_info).nth(seat.index())?;
        (clock.is_away() && activity != Activity::Out && round_info.counts_absence())
            .then(|| round_info.rule.hold().saturating_sub(clock.away))
    }

    fn round_left(&self, round_info: &RoundInfo) -> Option<Duration> {
        match round_info.pace {
            Pace::Untimed => None,
            Pace::Clock(limit) | Pace::Tick(limit) => Some(limit.saturating_sub(self.round_used)),
        }
    }

    /// How much longer the round's clock stays stopped: by agreement, or for an absent seat.
    fn pause(&self, round_info: &RoundInfo) -> Duration {
        if !round_info.counts_absence() {
            return if round_info.is_paused { Duration::MAX } else { Duration::ZERO };
        }
        let pause = |seat: &SeatClock| match (round_info.rule, round_info.pace) {
            (_, Pace::Tick(_)) if seat.away < TICKS_GO_ON => Duration::ZERO,
            (AbsenceRule::Claim, _) => Duration::MAX,
            (_, Pace::Clock(_)) => seat.pause_left,
            (_, Pace::Tick(_) | Pace::Untimed) => Duration::ZERO,
        };
        self.awaited(round_info).filter(|seat| seat.is_away()).map(pause).max().unwrap_or_default()
    }

    fn awaits_reply(&self, round_info: &RoundInfo) -> bool {
        self.awaited(round_info).any(|seat| seat.liveness.probe.time_left().is_some())
    }

    fn awaited(&self, round_info: &RoundInfo) -> impl Iterator<Item = &SeatClock> {
        let planning = self.seat_clocks(round_info).filter(|it| it.1 == Activity::Planning);
        planning.map(|(seat, _)| seat)
    }

    /// Whether people are still in the match and none of them is connected, which stops any clock
    /// but a slow one.
    fn is_deserted(&self, round_info: &RoundInfo) -> bool {
        let any = |is: fn(&SeatClock) -> bool| {
            self.seat_clocks(round_info)
                .any(|(seat, activity)| is(seat) && activity != Activity::Out)
        };
        let runs_on = round_info.rule == AbsenceRule::Slow && !round_info.is_paused;
        !runs_on && any(SeatClock::is_away) && !any(SeatClock::is_here)
    }

    fn seat_clocks(&self, round_info: &RoundInfo) -> impl Iterator<Item = (&SeatClock, Activity)> {
        self.seats.iter().zip(round_info.activities.iter().copied())
    }
}
