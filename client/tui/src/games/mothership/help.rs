//! The rules and the keys, in short.

pub(super) const HELP: &[(&str, &str)] = &[
    (
        "The aim",
        "Sink every other Mothership and keep your own afloat. Everyone plans in secret, then all \
         units move and fire at once. An order stands until it is done, so a unit needs telling \
         only once.",
    ),
    (
        "Giving orders",
        "Pick a unit, point at a tile and press Enter. It will chase an enemy, capture an Island \
         or Shipyard, repair on one of yours, or else go there and attack. For any other order, \
         press o, or Enter on the unit itself. Orders count when time runs out, ready or not.",
    ),
    (
        "Keys",
        " Arrows, hjkl  point            Tab    pick the next unit
 Enter, click  give the order   Esc    put the unit down
 o, r-click    list all orders  b      build, replace or cancel
 e             point at enemy   Space  ready, or take it back
 c             point at prize   r      read the whole last round
 f             point at repair  p      watch it again
 a, s          as advised; stay u      the units' numbers
 d             what can be hit",
    ),
    (
        "Units",
        "Jets beat Submarines, Submarines beat Destroyers, and Destroyers beat Jets. Your Mothership \
         builds Jets, and Shipyards build the others. The u key shows this match's numbers.",
    ),
    (
        "Fighting",
        "Distances are counted in straight steps, never diagonal ones. A unit is hit if it ends in \
         range, or began in range and ends only one tile beyond, so a real retreat dodges. A sinking \
         unit still fires. Enemies that reach a tile together fall back and may hit each other. Only \
         Jets cross reefs, and a deep gives cover to a Submarine.",
    ),
    (
        "Islands and Shipyards",
        "Any unit but a Jet captures by standing there, in place of firing: one round for a \
         neutral place, two for an enemy's. Each Island adds a credit a round and one to your fleet \
         cap, over which prices rise. A Shipyard builds only while nothing stands on it. Waiting on \
         a place of yours, or beside your Mothership, repairs any unit but a Mothership.",
    ),
    (
        "The storm",
        "It closes on the middle by a tile a round, hurts every unit outside and turns Islands \
         neutral. When the eye ends it hurts every Mothership, and more if a rival has more Islands.",
    ),
    (
        "Classic rules",
        "The sea is open, nothing dodges, the cap is firm, and the storm is everywhere at once.",
    ),
    (
        "Reading the map",
        "A unit shows its owner's emblem, its initial and its HP; yours have capitals, and one on \
         an Island or Shipyard is underlined. Lighter water is in the picked unit's reach, and + \
         marks its range. Arrows are this round's moves, (S) is where one ends, and dots are the \
         rounds after. -5? is all that an enemy takes if it stays put, with a cross if it sinks. \
         Ticks mark where the storm comes next. In fog you see 5 tiles from all that you own.",
    ),
];
