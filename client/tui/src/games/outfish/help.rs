//! The rules and the keys, in short.

pub(super) const HELP: &[(&str, &str)] = &[
    (
        "The aim",
        "Sink the other hub, or hold more fish when the last round ends. Rounds pass by \
         themselves, one a second. An order lasts, so a boat needs telling only once.",
    ),
    (
        "Giving orders",
        "A unit for which there is advice is selected for you. Press Enter to take it, or point \
         somewhere else first: the foot of the map says what Enter will do. o lists all that a \
         boat can do, and b the boats to build and the trade.",
    ),
    (
        "Keys",
        " Arrows, hjkl  point            Tab    select the next unit
 Enter, click  give the order   i      select an idle one
 o, r-click    list all orders  b      build boats, or trade
 f, m, g       point at fish, metal or green algae
 e             point at the enemy hub
 Space, + -    pause and speed, against the computer",
    ),
    (
        "Boats",
        " F  Fish boat    catches fish, which are score and fuel
 E  Excavator    digs metal for boats and algae for walls
 C  Cargo boat   a moving depot: tell boats to deliver to it
 W  Constructor  builds and mends a line of walls
 A  Attack boat  burns a fish a shot, and refuels by itself",
    ),
    (
        "The sea",
        "Fish and algae grow back, and metal does not, but the hub trades fish for it. Walls stop \
         only the enemy's boats and shots, and crumble unless they are mended. Boats never heal.",
    ),
    (
        "Reading the map",
        "Your boats have capitals, and the bar beside one is its hold or its fuel. ? marks an idle \
         boat, ! one whose order is failing, and * a hit. Dots are the selected boat's route. \
         Biomes thin out with their stock, and walls with their strength. The bar above the map \
         is the race for fish.",
    ),
];
