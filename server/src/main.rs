//! The `ironwake-server` program.

fn main() -> std::process::ExitCode {
    ironwake_server::main()
}
