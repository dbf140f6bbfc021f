//! The rules and the keys, in short.

pub(super) const HELP: &[(&str, &str)] = &[
    (
        "The aim",
        "Score the most in a maze of invisible walls. A coin is worth 40, and each point of damage \
         one. For the last fifth of the game the coins give way to a treasure worth 1200, and \
         taking it ends the game. To begin, press Enter and then Tab.",
    ),
    (
        "Keys",
        " Enter, c      collect coins    Tab      cannon or blade
 Arrows, hjkl  steer            0, 1, 2  nothing, cannon, blade
 x, Space      stop             a        auto-aim on or off
 g, click      go to a cell     r-click  aim by hand
 Enter, while you collect, also picks a cell to go to
 Against the computer, Space pauses, and + and - set the speed",
    ),
    (
        "Fighting",
        "A shot does 15 damage and flies a cell and a half. The blade does 40 a tick, at arm's \
         length. Both pass through walls, and auto-aim turns them on the nearest enemy. The dead \
         see nothing for five seconds, then come back elsewhere with all their points.",
    ),
    (
        "Reading the maze",
        "You are @, and letters are the others. Gold dots are coins, $$$ is the treasure and * a \
         shot. A solid edge is a wall, a missing one is open, and a dotted one is not yet known. \
         Arrows are your route. Each figure under Walls counts the walls in and around a block of \
         four cells. Exactly one route joins any two cells.",
    ),
];
