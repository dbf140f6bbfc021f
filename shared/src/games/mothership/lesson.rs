//! The guided first match and the missions after it: small fixed positions, with an enemy that
//! builds nothing and uses no dice.

use super::map::Layout;
use super::{Ring, Rules, State};
use crate::game::Lesson;

/// When the storm ends the guided match and a mission. A mission's own Mothership is mostly the
/// weaker, so that waiting wins nothing.
const STORM_BEGINS: [u16; 2] = [60, 20];

/// What the enemy of a lesson does.
#[derive(Clone, Copy)]
pub(super) enum Conduct {
    Holds,
    /// Its Mothership holds, and the rest go for the nearest enemy.
    Charges,
    /// It gives the orders of the `normal` computer.
    Fights,
}

/// One lesson.
pub struct Mission {
    lesson: Lesson,
    /// The idea that it teaches, in two sentences at most.
    pub briefing: &'static str,
    pub(super) conduct: Conduct,
    credits: u32,
    income: u32,
    ring: Option<Ring>,
    drawing: &'static str,
}

const fn mission(
    title: &'static str,
    par: u32,
    briefing: &'static str,
    drawing: &'static str,
) -> Mission {
    let lesson = Lesson { title, par: Some(par), choices: &[] };
    Mission {
        lesson,
        briefing,
        conduct: Conduct::Holds,
        credits: 0,
        income: 0,
        ring: None,
        drawing,
    }
}

/// The guided match, and then each mission. Progress is stored by place in this list.
pub const MISSIONS: [Mission; 11] = [
    Mission {
        lesson: Lesson::guided(&[]),
        credits: 12,
        income: 6,
        ..mission(
            "",
            0,
            "",
            ". . . . . . . . .
             . S . . . j5 . . .
             . . Y . . . . . .
             M . . . . . . . m4
             . . . . . . . . .
             . . I . . . . . .
             . . . . . d5 . . .",
        )
    },
    mission(
        "Arrive together",
        3,
        "A Mothership fires at one unit a round. Bring both into range in the same round.",
        "M2 # . . . . . . .
         # . . . . . . . .
         . . D5 . . . . . m12
         . . . . J5 . . . .
         . . . . . . . . .",
    ),
    mission(
        "Deep water",
        3,
        "A Submarine in a deep takes 2 less from each hit. Fight from there.",
        "M2 # . . . . . . .
         # . . . . . . . .
         . . . . . . . m12 .
         . . . . S . . ~ .
         . . . . . . . . .",
    ),
    mission(
        "Back to port",
        4,
        "Waiting on a place of yours repairs 3 HP a round. Repair until you can outlast a hit.",
        "M2 # . . . . . . .
         # . . . . . . . .
         . . . . D4 . . . m8
         . . . I! . . . . .
         . . . . . . . . .",
    ),
    Mission {
        credits: 10,
        ..mission(
            "Over the reef",
            4,
            "Only Jets cross reefs, and your Mothership builds them. Launch one from close by.",
            ". . . . . . . # # # #
             . . . . . . # # # . .
             M2 . D . . . # # . . m8
             . . . . . . # # # . .
             . . . . . . . # # # #",
        )
    },
    Mission {
        conduct: Conduct::Charges,
        ..mission(
            "Dodge",
            4,
            "An enemy aims at where you are. End two tiles beyond its range, and it misses.",
            "M9 # . . . . . . .
             # . . . . . . . .
             . . . . . . . . .
             . S2 . . . d . . m4
             . . . . . . . . .
             . . . . . . . . .",
        )
    },
    Mission {
        conduct: Conduct::Charges,
        ..mission(
            "The triangle",
            5,
            "Jets beat Submarines, Submarines beat Destroyers, and Destroyers beat Jets. Pair them off.",
            "M2 # . . . # . . . . . .
             # . . . . # . . . . . .
             . . D5 . . . . s5 . . . .
             . . J5 . . . . d5 . . . m12
             . . S5 . . . . j5 . . . .
             . . . . . # . . . . . .
             . . . . . # . . . . . .",
        )
    },
    Mission {
        credits: 3,
        ..mission(
            "Pay your way",
            7,
            "Each Island pays a credit a round. Take them until you can afford a Jet.",
            ". . I . . . # # # #
             . . . . . . # # . .
             M2 . S . I . # # . m8
             . . . . . . # # . .
             . I . . . . # # # #",
        )
    },
    Mission {
        credits: 24,
        ..mission(
            "The raid",
            5,
            "An enemy's Shipyard takes two rounds to capture. Then move off it, and build at the front.",
            "M2 # . . . . . . . . . . . . . . .
             # . . . . . . . . . . . . . . . .
             . . . . . . . . . . . . . . . . .
             . . . . . . . . . . . . . . . . .
             . . . . . . . . . . . . . . . . .
             . . . . . . . . . . . . . . . . .
             . . . . . . . . . . . S1 . . y! . .
             . . . . . . . . . . . . . . . . .
             . . . . . . . . . . . . . . . . m12",
        )
    },
    Mission {
        ring: Some(Ring { begins: 1, widest: 4, narrowest: 1, damage: 3 }),
        ..mission(
            "The eye",
            5,
            "The storm closes on the middle, and takes 3 HP a round. Get inside, and let it work.",
            ". . . . . . . . m15
             . . . . . . . . .
             . . . # . . . . .
             . . . # . . . . .
             . . . # # # . . .
             . . . . . . . . .
             M10 . . . . . . . .",
        )
    },
    Mission {
        conduct: Conduct::Fights,
        ..mission(
            "Fleet action",
            5,
            "Your Mothership hits ships for 5, and repairs those that wait beside it. Bring it along.",
            ". . . . . # . . . . .
             . . J . . . . . j . .
             . . . . . ~ . . . . .
             . M16 D . . . . . d m20 .
             . . . . . ~ . . . . .
             . . S . . . . . s j .
             . . . . . # . . . . .",
        )
    },
];

pub(super) const ALL: &[Lesson] = &{
    let (mut lessons, mut index) = ([MISSIONS[0].lesson; MISSIONS.len()], 0);
    while index < MISSIONS.len() {
        lessons[index] = MISSIONS[index].lesson;
        index += 1;
    }
    lessons
};

pub(super) fn opening(index: usize) -> State {
    let Mission { credits, income, ring, drawing, .. } =
        *MISSIONS.get(index).unwrap_or(&MISSIONS[0]);
    let mut rules = Rules {
        base_income: income,
        ring,
        storm_begins: STORM_BEGINS[index.min(1)],
        storm_damage_behind: 2,
        ..Rules::standard(0, false)
    };
    if index == 0 {
        // A pupil who follows the directions loses no ship.
        rules.weaken_mothership();
    }
    State { lesson: index.try_into().ok(), ..Layout::parse(drawing).start(rules, credits) }
}
