//! The `ironwake` program.

fn main() {}
