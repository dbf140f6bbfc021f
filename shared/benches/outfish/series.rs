//! Many matches between the same two players, on every core.

use std::collections::BTreeSet;

use ironwake_shared::game::{Computer, Game, Verdict};
use ironwake_shared::games::outfish::{ComputerPlayer, Kind, OutFish, Params, Rules, Side, State};
use ironwake_shared::{Dice, Seat};

use crate::common::series::{Results, on_every_core};

/// One match for each of `matches` seeds, which vary both players' openings.
pub(crate) struct Series {
    pub(crate) player: Params,
    pub(crate) rival: Params,
    pub(crate) matches: u32,
    pub(crate) first_seed: u32,
}

/// How the player fared.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) results: Results,
    /// The matches in which it had every kind of boat.
    pub(crate) with_every_boat: u32,
}

impl Series {
    pub(crate) fn is_mirror(&self) -> bool {
        self.player == self.rival
    }

    pub(crate) fn play(&self) -> Tally {
        let mut tally = Tally::default();
        for (verdict, kinds) in on_every_core(self.matches, |number| self.play_one(number)) {
            tally.results.count(verdict);
            tally.with_every_boat += u32::from(kinds.len() == Kind::BOATS.len());
        }
        tally
    }

    /// The player's result, and the kinds of boat that it had.
    fn play_one(&self, number: u32) -> (Verdict, BTreeSet<Kind>) {
        // Between equals the question is what the west scores.
        let own = if self.is_mirror() { Side::West } else { Side::BOTH[number as usize % 2] };
        let mut dice = Dice::new(u64::from(self.first_seed) + u64::from(number));
        let mut players = Side::BOTH.map(|side| {
            let params = if side == own { &self.player } else { &self.rival };
            ComputerPlayer::new(params.clone(), Dice::new(dice.seed()))
        });
        let mut state = State::new(Rules::default());
        let mut kinds = BTreeSet::new();
        loop {
            if let Some(verdicts) = OutFish::verdicts(&state) {
                return (verdicts[own.index()], kinds);
            }
            let ask = |(seat, player): (Seat, &mut ComputerPlayer)| {
                let view = OutFish::view(&state, seat.into());
                kinds.extend(view.boats(own).map(|boat| boat.kind));
                let orders = player.orders(&view);
                OutFish::check(&view, &orders).expect("legal orders");
                Some(orders)
            };
            let orders: Vec<_> = Seat::all(2).zip(&mut players).map(ask).collect();
            OutFish::resolve(&mut state, &orders);
        }
    }
}
