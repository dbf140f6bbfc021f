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
 a, s          as advised; stay u      which unit beats which",
    ),
    (
        "Units",
        "             HP  Move  Range  Built at    Deals
 Mothership  36   1      2                3 to all
 Jet          9   4      1    Mothership  5 to Sub, 2 to Destroyer
 Destroyer    9   2      2    Shipyard    5 to Jet, 2 to Sub
 Submarine    9   3      1    Shipyard    5 to Destroyer, 2 to Jet",
    ),
    (
        "Fighting",
        "Any other hit deals 3. Distances are counted in straight steps, never diagonal ones. A \
         unit can be hit where it started or where it ended, so running dodges nothing, and a \
         sinking unit still fires. Enemies that reach a tile together fall back and may hit each \
         other.",
    ),
    (
        "Islands and Shipyards",
        "Any unit but a Jet captures by standing there, in place of firing: one round for a \
         neutral place, two for an enemy's. You earn 3 credits a round and may have 3 units; each \
         Island adds one to both, up to 10 units. A unit costs 6, and a Shipyard builds only while \
         nothing stands on it. Waiting on a place of yours repairs 3 HP a round, but never a \
         Mothership.",
    ),
    (
        "The storm",
        "Once it begins, every Mothership loses 2 HP a round, or 4 if someone owns more Islands.",
    ),
    (
        "Reading the map",
        "A unit shows its owner's emblem, its initial and its HP; yours have capitals, and one on \
         an Island or Shipyard is underlined. Lighter water is in the picked unit's reach, and + \
         marks its range. Arrows are this round's moves, and dots the rounds after. -5? is the hit \
         to expect if the enemy stays put. From the last round come dashed wakes, -5 for damage, \
         crossed wrecks, cap for a capture and new for a launch. In fog you see 5 tiles from all \
         that you own.",
    ),
];
