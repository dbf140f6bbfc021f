//! `ironwake-load`: measures a real server under many matches.

fn main() -> std::process::ExitCode {
    ironwake_tests::load::main()
}
