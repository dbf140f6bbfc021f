//! What absence means in the player's match.

use ironwake_shared::Seat;
use ironwake_shared::round::{AbsenceRule, Activity, Clock};

use super::Session;

/// The player's right to take absent rivals out of the match.
#[derive(PartialEq, Eq)]
pub struct Claim {
    /// Their names, as a sentence would list them.
    names: String,
    /// Whether no other rival would be left.
    pub wins: bool,
    count: usize,
}

impl Claim {
    /// The sentence that says why there is a claim.
    pub fn grounds(&self) -> String {
        let verb = if self.count == 1 { "has" } else { "have" };
        format!("{} {verb} been away for 5 minutes.", self.names)
    }
}

impl Session {
    /// What staying away from the player's match would cost.
    pub fn absence_rule(&self) -> Option<AbsenceRule> {
        let (room, is_timed) = (self.room()?, self.battle()?.status().clock != Clock::Off);
        Some(AbsenceRule::of(is_timed, room.settings.is_open(), !room.rating_changes.is_empty()))
    }

    /// What the player may claim right now, if anything.
    pub fn claim(&self) -> Option<Claim> {
        let battle = self.battle().filter(|_| self.following)?;
        let (status, own) = (battle.status(), battle.viewer.seat()?);
        let absent = Some(status.claimable_by(own)).filter(|seats| !seats.is_empty())?;
        let names = self.names();
        let names: Vec<&str> =
            absent.iter().filter_map(|it| Some(&**names.get(it.index())?)).collect();
        let in_play =
            Seat::all(status.seats.len()).filter(|&it| status.activity(it) != Activity::Out);
        let count = absent.len();
        Some(Claim { names: names.join(" and "), wins: in_play.count() == count + 1, count })
    }
}
