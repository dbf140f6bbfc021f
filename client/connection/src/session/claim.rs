//! Claiming a match from absent players.

use ironwake_shared::round::{Activity, Status};
use ironwake_shared::{Seat, Text};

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
    pub(super) fn of(status: &Status, own: Seat, names: &[Text]) -> Option<Self> {
        let absent = Some(status.claimable_by(own)).filter(|seats| !seats.is_empty())?;
        let names = Vec::from_iter(absent.iter().filter_map(|it| Some(&**names.get(it.index())?)));
        let in_play =
            Seat::all(status.seats.len()).filter(|&it| status.activity(it) != Activity::Out);
        let count = absent.len();
        Some(Self { names: names.join(" and "), wins: in_play.count() == count + 1, count })
    }

    /// The sentence that says why there is a claim.
    pub fn grounds(&self) -> String {
        let verb = if self.count == 1 { "has" } else { "have" };
        format!("{} {verb} been away for 5 minutes.", self.names)
    }
}
