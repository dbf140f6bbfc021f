//! The `ironwake` program.

fn main() -> std::process::ExitCode {
    ironwake::main()
}
