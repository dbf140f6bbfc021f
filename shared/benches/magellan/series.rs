//! Many games between the same two levels.

use std::cmp::Ordering;
use std::ops::Range;

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::magellan::{Event, Magellan, Rules};
use ironwake_shared::{Dice, Seat};

/// How the first level fared. Pairs are its figure and then its rival's.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
    pub(crate) points: [u64; 2],
    pub(crate) treasures: [u32; 2],
}

impl Tally {
    /// Plays one game for each seed, swapping seats every time.
    pub(crate) fn of(levels: [Level; 2], seeds: Range<u64>) -> Self {
        let mut tally = Self::default();
        seeds.for_each(|seed| tally.play(levels, seed));
        tally
    }

    fn play(&mut self, levels: [Level; 2], seed: u64) {
        let side = |seat: Seat| seat.index() ^ (seed % 2) as usize;
        let mut dice = Dice::new(seed);
        let mut state = crate::start(2, &mut dice);
        let mut players = levels.map(|level| Magellan::computer(level, Dice::new(dice.seed())));
        while Magellan::verdicts(&state).is_none() {
            let ask = |seat: Seat| players[side(seat)].orders(&Magellan::view(&state, seat.into()));
            let orders: Vec<_> = Seat::all(2).map(ask).map(Some).collect();
            for event in Magellan::resolve(&mut state, &orders) {
                if let Event::Collected { by, coin, .. } = event {
                    self.treasures[side(by)] +=
                        u32::from(coin.value == Rules::STANDARD.treasure_value);
                }
            }
        }
        let mut scores = [0; 2];
        for seat in Seat::all(2) {
            scores[side(seat)] = Magellan::view(&state, seat.into()).own.expect("an agent").score;
            self.points[side(seat)] += u64::from(scores[side(seat)]);
        }
        match scores[0].cmp(&scores[1]) {
            Ordering::Greater => self.won += 1,
            Ordering::Equal => self.drawn += 1,
            Ordering::Less => self.lost += 1,
        }
    }
}
