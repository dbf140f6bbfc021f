//! Glicko-2 for a match of any number of seats, with each match as a rating period of its own.

use ironwake_shared::game::Verdict;
use ironwake_shared::protocol::Rating;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

/// The points in one unit of Glicko-2's own scale, in which volatility is measured.
const SCALE: f64 = 173.7178;
/// The idle time that adds as much doubt as one rating period without a match.
const IDLE_PERIOD_SECS: f64 = 24.0 * 60.0 * 60.0;
/// The deviation above which a rating is provisional.
const SURE: f64 = 110.0;
/// Bounds that no honest career meets. Thrown matches could otherwise drive the figures to where
/// an expected score rounds to 1, and the next step divides by zero.
const POINTS: (f64, f64) = (100.0, 4000.0);
const MOST_VOLATILE: f64 = 0.1;

/// `skill` after `seconds` without a match: the same points, less surely known.
pub(super) fn after_idling(skill: Glicko2Rating, seconds: i64) -> Glicko2Rating {
    let periods = seconds.max(0) as f64 / IDLE_PERIOD_SECS;
    let deviation = skill.deviation.hypot(SCALE * skill.volatility * periods.sqrt());
    bounded(Glicko2Rating { deviation, ..skill })
}

/// Each seat's skill after a match, which counts as a game against every other seat.
pub(super) fn rate(seats: &[(Glicko2Rating, Verdict)]) -> Vec<Glicko2Rating> {
    let rate_seat = |(seat, &(skill, verdict)): (usize, &(Glicko2Rating, Verdict))| {
        let others = seats.iter().enumerate().filter(|&(other, _)| other != seat);
        let games: Vec<_> = others
            .filter_map(|(_, &(rival, theirs))| Some((rival, game_between(verdict, theirs)?)))
            .collect();
        bounded(glicko2_rating_period(&skill, &games, &Glicko2Config::new()))
    };
    seats.iter().enumerate().map(rate_seat).collect()
}

pub(super) fn shown(skill: Glicko2Rating) -> Rating {
    Rating { points: skill.rating.round() as i16, provisional: skill.deviation > SURE }
}

/// That two players both lost says nothing of which is the better.
fn game_between(own: Verdict, theirs: Verdict) -> Option<Outcomes> {
    match (own, theirs) {
        (Verdict::Loss, Verdict::Loss) => None,
        (Verdict::Win, Verdict::Win) | (Verdict::Draw, Verdict::Draw) => Some(Outcomes::DRAW),
        (Verdict::Win, _) | (_, Verdict::Loss) => Some(Outcomes::WIN),
        (_, Verdict::Win) | (Verdict::Loss, _) => Some(Outcomes::LOSS),
    }
}

fn bounded(skill: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: skill.rating.clamp(POINTS.0, POINTS.1),
        deviation: skill.deviation.min(Glicko2Rating::new().deviation),
        volatility: skill.volatility.min(MOST_VOLATILE),
    }
}

#[cfg(test)]
mod tests {
    use Verdict::{Draw, Loss, Win};

    use super::*;

    fn skill(rating: f64, deviation: f64) -> Glicko2Rating {
        Glicko2Rating { rating, deviation, ..Glicko2Rating::new() }
    }

    /// The worked example in Glickman's "Example of the Glicko-2 system": a win and two losses.
    #[test]
    fn a_seat_is_rated_against_every_other() {
        let after = rate(&[
            (skill(1500.0, 200.0), Draw),
            (skill(1400.0, 30.0), Loss),
            (skill(1550.0, 100.0), Win),
            (skill(1700.0, 300.0), Win),
        ])[0];
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.02, "{after:?}");
    }

    #[test]
    fn among_sixteen_equals_the_winner_gains_about_what_the_rest_lose() {
        let mut seats = [(skill(1500.0, 45.0), Loss); 16];
        seats[5].1 = Win;
        let mut changes: Vec<_> = rate(&seats).iter().map(|it| it.rating - 1500.0).collect();
        let gain = changes.remove(5);
        assert!(changes.iter().all(|&change| change < 0.0 && change == changes[0]));
        assert!((0.75..=1.0).contains(&(gain / -changes.iter().sum::<f64>())));
    }

    #[test]
    fn doubt_grows_with_idleness_up_to_a_newcomers() {
        let after = |days: i64| after_idling(skill(1800.0, 60.0), days * 24 * 60 * 60);
        assert_eq!([after(-5), after(0)], [skill(1800.0, 60.0); 2]);
        assert_eq!([78, 79].map(|days| shown(after(days)).provisional), [false, true]);
        assert_eq!(after(100_000), skill(1800.0, 350.0));
    }

    #[test]
    fn the_wildest_upsets_leave_every_figure_in_bounds() {
        let mut seats = [(skill(POINTS.1, 30.0), Loss); 16];
        seats[0] = (skill(POINTS.0, 350.0), Win);
        for _ in 0..200 {
            let rated = rate(&seats);
            for (seat, after) in seats.iter_mut().zip(rated) {
                assert!((POINTS.0..=POINTS.1).contains(&after.rating), "{after:?}");
                assert!(after.deviation > 0.0 && after.volatility > 0.0, "{after:?}");
                *seat = (after, if seat.1 == Win { Loss } else { Win });
            }
        }
    }
}
