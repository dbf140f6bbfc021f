//! The computer player.
//!
//! Each round it takes a [`Survey`] of its view and its [`Memory`], hands out [`missions`], lets
//! the [`search`] change the orders of the units in a [`battle`], and fills its [`build`] queue.

mod battle;
mod build;
mod memory;
mod missions;
mod params;
mod search;
mod survey;

use std::collections::BTreeMap;

use self::memory::Memory;
pub(super) use self::params::Params;
use self::survey::Survey;
use super::lesson::Conduct;
use super::{MISSIONS, Mothership, Order, Orders, View};
use crate::game::Computer;
use crate::{Dice, Tile};

/// Plays one seat from its view alone.
pub(super) struct ComputerPlayer {
    params: Params,
    memory: Memory,
    /// How much it dislikes each resource in this match, so that its openings vary.
    dislikes: BTreeMap<Tile, u16>,
    dice: Dice,
}

impl ComputerPlayer {
    pub(super) fn new(params: Params, dice: Dice) -> Self {
        Self { params, memory: Memory::default(), dislikes: BTreeMap::new(), dice }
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
                    let mut orders = missions::charge(view, survey.seat);
                    orders.give(survey.mothership.id, Order::Hold);
                    orders
                }
                Conduct::Fights => missions::assign(&survey, Params::NORMAL),
            };
        }
        survey.remember(self.memory.update(view, survey.seat));
        for resource in view.resources() {
            self.dislikes.entry(resource.at).or_insert_with(|| self.dice.below(3) as u16);
        }
        survey.dislikes.clone_from(&self.dislikes);
        let mut orders = missions::assign(&survey, self.params);
        search::refine(&survey, self.params.passes, &mut orders, &mut self.dice);
        orders.units.retain(|_| self.dice.fraction() >= self.params.neglect);
        orders.queue = Some(build::queue(&survey, self.params, &mut self.dice));
        orders
    }
}
