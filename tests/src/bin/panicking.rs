//! Takes the terminal as `ironwake` does, and panics at the first key.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let _modes = ironwake::Modes::take()?;
    println!("Press a key.");
    io::stdin().read_exact(&mut [0])?;
    panic!("Holed below the waterline.");
}
