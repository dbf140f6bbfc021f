//! `ironwake-server`, under a name of its own.

fn main() -> std::process::ExitCode {
    ironwake_server::main()
}
