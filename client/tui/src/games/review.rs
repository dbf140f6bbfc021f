//! The rounds of a finished match that mattered most to one player, and what `hard` makes of them.

use ironwake_shared::game::{Game, Step};
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};
use ironwake_shared::{Payload, Seat};

use super::GameScreen;

const KEY_ROUNDS: usize = 3;

/// How a game judges its rounds.
pub(crate) struct Reviewer<G: Game> {
    /// How much a round mattered, and why in a sentence. Nothing for one that teaches nothing.
    pub(crate) weigh: fn(&Round<G>) -> Option<(f64, String)>,
    /// What `hard` would order from this view. It may be slow, so only key rounds are asked about.
    pub(crate) advise: fn(&G::View) -> G::Orders,
}

/// One round as it was played.
pub(crate) struct Round<G: Game> {
    pub(crate) seat: Seat,
    /// What the player knew, and what they ordered.
    pub(crate) view: G::View,
    pub(crate) orders: G::Orders,
    /// The match before and after, with nothing hidden.
    pub(crate) revealed: [G::View; 2],
}

pub(crate) struct KeyRound {
    /// The replay's position just before it.
    pub(crate) position: usize,
    pub(crate) reason: String,
    /// The player's own orders.
    pub(crate) orders: Payload,
    /// Works out `hard`'s.
    pub(crate) advice: Box<dyn Fn() -> Payload + Send>,
}

/// The key rounds for `seat`, earliest first. Only a finished match has a [`CheckedReplay`], so
/// this can never help with one that is under way.
pub(super) fn key_rounds<S: GameScreen>(checked: &CheckedReplay, seat: Seat) -> Vec<KeyRound> {
    let Some(Reviewer { weigh, advise }) = S::REVIEWER else { return Vec::new() };
    let mut playback = Playback::new(checked);
    let steps = &checked.replay().record.steps;
    let weighed = |(position, step): (usize, &Step)| {
        let Step::Round(all) = step else { return None };
        let orders = all.get(seat.index())?.clone()?;
        let mut view = |at, perspective| playback.frame(at, perspective).encoded.view.decode().ok();
        let round = Round::<S::Game> {
            seat,
            view: view(position, Perspective::Of(seat.into()))?,
            orders: orders.decode().ok()?,
            revealed: [
                view(position, Perspective::Revealed)?,
                view(position + 1, Perspective::Revealed)?,
            ],
        };
        let (weight, reason) = weigh(&round)?;
        let advice = Box::new(move || Payload::encode(&advise(&round.view)));
        Some((weight, KeyRound { position, reason, orders, advice }))
    };
    let mut kept = Vec::<(f64, KeyRound)>::new();
    for round in steps.iter().enumerate().filter_map(weighed) {
        kept.insert(kept.partition_point(|it| it.0 >= round.0), round);
        kept.truncate(KEY_ROUNDS);
    }
    kept.sort_by_key(|(_, round)| round.position);
    kept.into_iter().map(|(_, round)| round).collect()
}
