//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view and its [`Memory`], hands out [`missions`] and fills
//! its [`build`] queue. [`Params`] says which skills a level has, and the hardest then tries its
//! battle orders out, in [`lookahead`].

mod build;
mod lookahead;
mod memory;
mod missions;
mod params;
mod survey;

use self::memory::Memory;
pub(super) use self::params::Params;
use self::survey::Survey;
use super::lesson::Conduct;
use super::{MISSIONS, Mothership, Order, Orders, View};
use crate::Dice;
use crate::game::Computer;

/// Plays one seat from its view alone.
pub(super) struct ComputerPlayer {
    params: Params,
    memory: Memory,
    dice: Dice,
}

impl ComputerPlayer {
    pub(super) fn new(params: Params, dice: Dice) -> Self {
        Self { params, memory: Memory::default(), dice }
    }
}

impl Computer<Mothership> for ComputerPlayer {
    fn orders(&mut self, view: &View) -> Orders {
        let Some(mut survey) = view.seat.and_then(|seat| Survey::new(view, seat)) else {
            return Orders::default();
        };
        if let Some(mission) = view.lesson.and_then(|index| MISSIONS.get(usize::from(index))) {
            return match mission.conduct {
                Conduct::Holds => Orders::default(),
                Conduct::Charges => {
                    let mut orders = lookahead::charge(view, survey.seat);
                    orders.give(survey.mothership.id, Order::Hold);
                    orders
                }
                Conduct::Fights => missions::assign(&survey, Params::NORMAL),
            };
        }
        survey.remember(self.memory.update(view, survey.seat));
        let mut orders = missions::assign(&survey, self.params);
        orders.units.retain(|_| self.dice.fraction() >= self.params.neglect);
        if self.params.looks_ahead {
            lookahead::refine(&survey, &mut orders, &mut self.dice);
        }
        orders.queue = Some(build::queue(&survey, self.params, &mut self.dice));
        orders
    }
}
