//! The clocks of a match, and what absence does to them.
//!
//! A dropped link must cost nothing, and leaving must not hold an opponent hostage. Every clock is
//! a stopwatch that runs only while the server does, so downtime costs nobody anything.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Activity, Clock};
use crate::Seat;
use crate::game::Pace;

/// How long in all a match's clock waits for one absent seat.
const PAUSE_ALLOWANCE: Duration = Duration::from_secs(2 * 60);
/// How long a seat is held, at a stretch, while someone waits on a clock.
const SEAT_HELD: Duration = Duration::from_secs(5 * 60);
/// How long a seat is held without a clock, and how long a match with nobody in it is kept.
const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// The most lost time that later ticks make up for.
const MOST_BEHIND: Duration = Duration::from_secs(5);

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

/// The readings of a match's stopwatches, which can be stored and taken up again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    /// The round that `round_used` belongs to.
    round: u32,
    round_used: Duration,
    /// How far ticks are behind their schedule, besides what `round_used` makes up for.
    behind: Duration,
    /// Unbroken time with no player connected.
    deserted: Duration,
    seats: Vec<Attendance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Attendance {
    presence: Presence,
    pause_left: Duration,
    /// Unbroken time away while someone waited.
    away: Duration,
    /// Rounds in a row that ran out while the player was connected.
    missed: u8,
}

impl Attendance {
    fn new(presence: Presence) -> Self {
        Self { presence, pause_left: PAUSE_ALLOWANCE, away: Duration::ZERO, missed: 0 }
    }
}

/// What the clocks need to know about the open round.
pub(super) struct Situation {
    pub(super) pace: Pace,
    pub(super) activities: Vec<Activity>,
    /// Whether players may join.
    pub(super) is_open: bool,
}

impl Situation {
    /// How long the match is kept with nobody in it. An open one is not to greet a newcomer stale.
    fn patience(&self) -> Duration {
        if self.is_open { SEAT_HELD } else { WEEK }
    }
}

/// What it means that a clock has run out.
pub(super) enum Expiry {
    Round,
    Seats(Vec<Seat>),
    Match,
}

impl Clocks {
    pub(super) fn new(presences: &[Presence]) -> Self {
        let seats = presences.iter().copied().map(Attendance::new).collect();
        let (round_used, behind, deserted) = Default::default();
        Self { round: 1, round_used, behind, deserted, seats }
    }

    /// Gives a newcomer's seat fresh readings. They are away until they arrive.
    pub(super) fn admit(&mut self, seat: Seat) {
        let fresh = Attendance::new(Presence::Away);
        match self.seats.get_mut(seat.index()) {
            Some(earlier) => *earlier = fresh,
            None => self.seats.push(fresh),
        }
    }

    /// Takes over stored readings. A round that opened after they were stored has its full time.
    pub(super) fn resume_from(&mut self, stored: Self) {
        if stored.round == self.round {
            self.round_used = stored.round_used;
            self.deserted = stored.deserted;
        }
        for (seat, stored) in self.seats.iter_mut().zip(stored.seats) {
            let away = if stored.presence == Presence::Away { stored.away } else { Duration::ZERO };
            *seat = Attendance { presence: seat.presence, away, ..stored };
        }
    }

    pub(super) fn round(&self) -> u32 {
        self.round
    }

    pub(super) fn presence(&self, seat: Seat) -> Option<Presence> {
        self.seats.get(seat.index()).map(|seat| seat.presence)
    }

    pub(super) fn set_presence(&mut self, seat: Seat, presence: Presence) {
        if let Some(seat) = self.seats.get_mut(seat.index()) {
            seat.presence = presence;
            seat.away = Duration::ZERO;
        }
        if presence == Presence::Here {
            self.deserted = Duration::ZERO;
        }
    }

    /// Closes the round, in which the `Planning` seats of `situation` ran out of time.
    pub(super) fn next_round(&mut self, situation: &Situation) {
        self.round = self.round.saturating_add(1);
        (self.round_used, self.behind) = match situation.pace {
            // A late tick shortens those after it, each by half at most, until they are on schedule.
            Pace::Tick(tick) => {
                let late = self.round_used.saturating_add(self.behind).saturating_sub(tick);
                let made_up = late.min(tick / 2);
                (made_up, (late - made_up).min(MOST_BEHIND))
            }
            Pace::Untimed | Pace::Clock(_) => (Duration::ZERO, Duration::ZERO),
        };
        for (seat, activity) in self.seats.iter_mut().zip(&situation.activities) {
            match (activity, seat.presence) {
                (Activity::Ready, _) => seat.missed = 0,
                (Activity::Planning, Presence::Here) => seat.missed = seat.missed.saturating_add(1),
                _ => {}
            }
        }
    }

    pub(super) fn missed(&self, seat: Seat) -> u8 {
        self.seats.get(seat.index()).map_or(0, |seat| seat.missed)
    }

    /// Lets `elapsed` pass on whichever stopwatches are running.
    pub(super) fn run(&mut self, elapsed: Duration, situation: &Situation) {
        if self.is_deserted(situation) {
            self.deserted = self.deserted.saturating_add(elapsed);
            return;
        }
        let unpaused = elapsed.saturating_sub(self.pause(situation));
        self.round_used = self.round_used.saturating_add(unpaused);
        for (seat, &activity) in self.seats.iter_mut().zip(&situation.activities) {
            if seat.presence == Presence::Away {
                seat.away = seat.away.saturating_add(elapsed);
                if activity == Activity::Planning {
                    seat.pause_left = seat.pause_left.saturating_sub(elapsed);
                }
            }
        }
    }

    /// The time until a clock runs out or a pause ends, if nothing else happens first.
    pub(super) fn until_next_event(&self, situation: &Situation) -> Option<Duration> {
        if self.is_deserted(situation) {
            return Some(situation.patience().saturating_sub(self.deserted));
        }
        let pause = self.pause(situation);
        let round = if pause.is_zero() { self.round_left(situation) } else { Some(pause) };
        let held = Seat::all(self.seats.len()).filter_map(|seat| self.held(seat, situation));
        held.chain(round).min()
    }

    pub(super) fn expiry(&self, situation: &Situation) -> Option<Expiry> {
        if self.is_deserted(situation) {
            return (self.deserted >= situation.patience()).then_some(Expiry::Match);
        }
        let lapsed: Vec<_> = Seat::all(self.seats.len())
            .filter(|&seat| self.held(seat, situation) == Some(Duration::ZERO))
            .collect();
        if lapsed.is_empty() {
            (self.round_left(situation) == Some(Duration::ZERO)).then_some(Expiry::Round)
        } else {
            Some(Expiry::Seats(lapsed))
        }
    }

    pub(super) fn reading(&self, situation: &Situation) -> Clock {
        let Some(left) = self.round_left(situation) else { return Clock::Off };
        let left_ms = u32::try_from(left.as_millis()).unwrap_or(u32::MAX);
        if self.is_deserted(situation) || !self.pause(situation).is_zero() {
            Clock::Paused { left_ms }
        } else {
            Clock::Running { left_ms }
        }
    }

    /// How much longer `seat` is held, if its player is away and still in the match.
    pub(super) fn held(&self, seat: Seat, situation: &Situation) -> Option<Duration> {
        let (attendance, activity) = self.attendances(situation).nth(seat.index())?;
        let limit = if situation.pace == Pace::Untimed { WEEK } else { SEAT_HELD };
        (attendance.presence == Presence::Away && activity != Activity::Out)
            .then(|| limit.saturating_sub(attendance.away))
    }

    fn round_left(&self, situation: &Situation) -> Option<Duration> {
        match situation.pace {
            Pace::Untimed => None,
            Pace::Clock(limit) | Pace::Tick(limit) => Some(limit.saturating_sub(self.round_used)),
        }
    }

    /// How much longer the round's clock stays stopped for the absent seats that it waits for.
    fn pause(&self, situation: &Situation) -> Duration {
        let Pace::Clock(_) = situation.pace else { return Duration::ZERO };
        self.attendances(situation)
            .filter(|&(seat, activity)| {
                seat.presence == Presence::Away && activity == Activity::Planning
            })
            .map(|(seat, _)| seat.pause_left)
            .max()
            .unwrap_or_default()
    }

    /// Whether people are still in the match and none of them is connected.
    fn is_deserted(&self, situation: &Situation) -> bool {
        let any = |presence| {
            self.attendances(situation)
                .any(|(seat, activity)| seat.presence == presence && activity != Activity::Out)
        };
        any(Presence::Away) && !any(Presence::Here)
    }

    fn attendances(&self, situation: &Situation) -> impl Iterator<Item = (&Attendance, Activity)> {
        self.seats.iter().zip(situation.activities.iter().copied())
    }
}
