//! What has become of the draws and pauses in a room, in words.

use ironwake_shared::protocol::{Occupant, Phase, Proposal, Proposals, Room};

/// A change in what has been proposed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProposalNews {
    /// The change, as one sentence.
    pub text: String,
    /// What now waits for the player's answer, if that is the news.
    pub asks: Option<Proposal>,
}

impl ProposalNews {
    /// What is new in `room` since it had the proposals `before`.
    pub(super) fn of(before: &Proposals, room: &Room) -> Option<Self> {
        let now = Some(&room.proposals).filter(|_| room.phase == Phase::Playing)?;
        if before.is_paused != now.is_paused {
            let text = if now.is_paused {
                "The clock is stopped by agreement."
            } else {
                "The clock runs again."
            };
            return Some(Self { text: text.into(), asks: None });
        }
        let is_new = |&it: &Proposal| before.agreed(it).is_empty() != now.agreed(it).is_empty();
        let proposal = Proposal::ALL.into_iter().find(is_new)?;
        let (by, what) = (now.agreed(proposal).first(), Self::noun(proposal));
        let text = match by.map(|seat| room.seats.get(seat.index()).and_then(Occupant::name)) {
            None => format!("There will be no {what}."),
            Some(_) if by.copied() == room.you => format!("You have proposed a {what}."),
            Some(name) => format!("{} proposes a {what}.", name.map_or("?", |name| name)),
        };
        let is_asked = by.zip(room.you).is_some_and(|(&by, you)| by != you);
        Some(Self { text, asks: is_asked.then_some(proposal) })
    }

    /// `draw` or `pause`.
    pub fn noun(proposal: Proposal) -> &'static str {
        match proposal {
            Proposal::Draw => "draw",
            Proposal::Pause => "pause",
        }
    }
}
