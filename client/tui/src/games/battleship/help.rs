//! The text of the help screen.

pub(super) const HELP: &[(&str, &str)] = &[
    (
        "The game",
        "Each of you hides a fleet on a grid, then fires into the other's. A ship sinks once \
         all its cells are hit, and whoever sinks the whole enemy fleet wins.",
    ),
    (
        "Placing",
        "  Enter        accept the fleet
  Tab          pick the next ship, or click one
  arrows       move it, or click on open water
  r or Space   turn it, or click on it
  s            shuffle the whole fleet",
    ),
    (
        "Firing",
        "  arrows       aim, or point with the mouse
  a-l, 1-12    jump to a row or a column: c4 aims at C4
  Tab          jump to the next cell that you have not tried
  Enter        fire, or click
  p            show or hide the coach, against the computer only",
    ),
    (
        "The coach",
        "Each figure is the chance in a hundred of a hit, judging only by your shots so far. It \
         assumes a mix of the ways in which people place fleets, and favours those that fit the \
         ships you have found. The star is where the hard computer would fire. It plans ahead, so \
         that is not always the highest figure.",
    ),
    (
        "Marks",
        "  O  miss      X  hit       #  sunk      ( )  the latest shot
  +  chosen    [ ]  your aim             !  a ship that cannot lie there",
    ),
    (
        "In a large window",
        "The boards become pictures: a miss is a small ring, a hit is a fire, and a sunk ship is \
         a dark, glowing hull.",
    ),
    (
        "Salvo",
        "With salvo on, you have a shot for each of your ships afloat. Enter chooses a cell or \
         drops it again, Backspace drops the last, and the salvo leaves when it is full.",
    ),
    (
        "Both at once",
        "In simultaneous mode both players fire every round. If both fleets sink in the same \
         round, the match is a draw.",
    ),
    (
        "Again after a hit",
        "With again on, a round in which you hit earns you the next. When both fire at once, that \
         is a round alone, unless both of you hit.",
    ),
    (
        "The clock",
        "If your time runs out, your fleet is placed or your shots are fired at random. Let it \
         run out three rounds in a row and you forfeit.",
    ),
];
