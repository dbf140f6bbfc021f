//! A clock and a seat's status as one number each, since every update carries them.

use super::{Activity, Clock, SeatStatus};

/// In the order of their declaration.
const ACTIVITIES: [Activity; 4] =
    [Activity::Planning, Activity::Ready, Activity::Waiting, Activity::Out];

impl From<Clock> for u64 {
    fn from(clock: Clock) -> Self {
        match clock {
            Clock::Off => 0,
            Clock::Running { left_ms } => 2 * Self::from(left_ms) + 1,
            Clock::Paused { left_ms } => 2 * Self::from(left_ms) + 2,
        }
    }
}

impl From<u64> for Clock {
    fn from(number: u64) -> Self {
        match number.checked_sub(1) {
            None => Self::Off,
            Some(even) if even % 2 == 0 => Self::Running { left_ms: saturate(even / 2) },
            Some(odd) => Self::Paused { left_ms: saturate(odd / 2) },
        }
    }
}

impl From<SeatStatus> for u64 {
    fn from(SeatStatus { activity, held_secs }: SeatStatus) -> Self {
        4 * held_secs.map_or(0, |secs| Self::from(secs) + 1) + activity as Self
    }
}

impl From<u64> for SeatStatus {
    fn from(number: u64) -> Self {
        let held_secs = (number / 4).checked_sub(1).map(saturate);
        Self { activity: ACTIVITIES[(number % 4) as usize], held_secs }
    }
}

fn saturate(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_value_comes_back_unchanged() {
        for number in [0, 1, u32::MAX] {
            for clock in
                [Clock::Off, Clock::Running { left_ms: number }, Clock::Paused { left_ms: number }]
            {
                assert_eq!(Clock::from(u64::from(clock)), clock);
            }
            for activity in ACTIVITIES {
                for seat in [None, Some(number)].map(|held_secs| SeatStatus { activity, held_secs })
                {
                    assert_eq!(SeatStatus::from(u64::from(seat)), seat);
                }
            }
        }
    }
}
