//! Programs in a comparison, well-behaved and otherwise.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use ironwake_tests::PATIENCE;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::{CLIENT, Home};

/// Gives Mothership's empty orders in every round.
const IDLER: &str = r#"while read -r line; do case $line in *'"type":"round"'*)
    rest=${line#*\"round\":}; echo "{\"round\":${rest%%,*},\"orders\":{}}";; esac; done"#;

/// Starts a comparison of `script` against a computer. The script has a child that would outlive it.
///
/// Every process shares the command's standard error, so that pipe ends only when none is left.
fn start(flags: &str, script: &str) -> Result<Child> {
    let mut command = Command::new(CLIENT);
    command.args(["arena", "--json"]).args(flags.split(' '));
    command.arg(format!("exec:sleep 100 & {script}")).arg("normal");
    Ok(command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true).spawn()?)
}

/// The script's results, and all that was written to standard error.
async fn play(flags: &str, script: &str) -> Result<(Value, String)> {
    let output = timeout(PATIENCE, start(flags, script)?.wait_with_output()).await??;
    let errors = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{errors}");
    Ok((serde_json::from_slice::<Value>(&output.stdout)?["players"][0].take(), errors))
}

#[tokio::test]
async fn one_process_serves_many_matches_and_hears_the_end_of_its_input() -> Result<()> {
    let script = format!("echo hello >&2; {IDLER}; echo goodbye >&2");
    let (results, errors) = play("mothership --games 2 --jobs 1", &script).await?;
    assert_eq!(errors, "hello\ngoodbye\n");
    assert_eq!([&results["faults"], &results["missed_rounds"]], [0, 0]);
    assert!(results["moves"].as_u64() > Some(2));
    Ok(())
}

#[tokio::test]
async fn a_crashed_program_is_started_again() -> Result<()> {
    let home = Home::new()?;
    let crash_once = format!("mkdir '{}/once' 2>/dev/null && exit 3", home.path().display());
    let script = format!("{crash_once}; {IDLER}");
    let (results, errors) = play("mothership --games 1", &script).await?;
    assert!(errors.contains("exited with status 3"), "{errors}");
    assert_eq!([&results["faults"], &results["missed_rounds"]], [1, 0]);
    Ok(())
}

#[tokio::test]
async fn a_faulty_program_loses_and_is_told_why_in_a_few_lines() -> Result<()> {
    for (script, message) in [
        ("printf 'la%s' st; exit 3", "exited with status 3 after printing `last`"),
        (r"while read -r _; do printf '\033[2Jnon%s\n' sense; done", "[2Jnonsense"),
        (r#"yes "flo"od"#, "flood"),
        (r"yes | tr -d '\n'", "more than 1 MiB, which begins `yyy"),
    ] {
        for flags in ["battleship --games 4", "mothership --games 4 --set clock=off"] {
            let (results, errors) = play(flags, script).await?;
            assert_eq!(results["losses"], 4, "{script}");
            assert!(errors.contains(message) && !errors.contains('\x1b'), "{errors}");
            assert!(errors.lines().filter(|it| it.starts_with("Match")).count() <= 9, "{errors}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_program_that_never_plays_is_not_started_for_every_match() -> Result<()> {
    let (results, errors) = play("battleship --games 200 --jobs 1", "echo oops >&2").await?;
    assert!(errors.contains("gave no legal orders in 3 matches"), "{errors}");
    assert!(results["losses"] == 200 && errors.lines().count() < 30, "{errors}");
    Ok(())
}

#[tokio::test]
async fn a_hung_program_is_not_waited_for_in_every_match() -> Result<()> {
    for clock in ["off", "600"] {
        let flags = format!("battleship --games 200 --jobs 1 --timeout 0.01 --set clock={clock}");
        let (results, errors) = play(&flags, "wait").await?;
        assert!(errors.contains("gave no answer to round 1 within 10 ms"), "{errors}");
        assert!(errors.contains("hung in 2 of 2 matches"), "{errors}");
        assert!(results["losses"] == 200 && results["barred"] == true, "{results}");
    }
    Ok(())
}

#[tokio::test]
async fn a_signal_ends_the_command_and_every_process_under_it() -> Result<()> {
    for signal in ["INT", "TERM", "HUP"] {
        let script = "trap '' INT TERM HUP; echo ready >&2; wait";
        let mut compare = start("battleship --jobs 1 --timeout 600", script)?;
        let mut errors = BufReader::new(compare.stderr.take().context("no pipe")?);
        let mut said = String::new();
        timeout(PATIENCE, errors.read_line(&mut said)).await??;
        ironwake_tests::signal(compare.id().context("it has ended")?, signal)?;
        timeout(PATIENCE, errors.read_to_string(&mut said)).await??;
        assert_eq!((&*said, compare.wait().await?.code()), ("ready\nInterrupted.\n", Some(1)));
    }
    Ok(())
}
