//! However the program ends, the shell gets its terminal back.

use anyhow::Result;
use ironwake_tests::Terminal;
use vt100::MouseProtocolMode;

use super::{MENU, RUN, shell};
use crate::Home;

/// Notes the line's settings, and defines `report`, which tells an exit code if they are back.
const PRELUDE: &str = r#"echo before; settings=$(stty -g)
report() { code=$?; [ "$(stty -g)" = "$settings" ] && echo "$1 with $code." || echo "left raw"; }"#;
const CTRL_C: &str = "\x03";

/// Runs the client from a shell that reports on it. Its process id is in the file `pid`.
fn watched(args: &[&str]) -> Result<(Home, Terminal)> {
    let run = format!(r#"sh -c 'echo $$ >"$IRONWAKE_HOME/pid"; {RUN}' "$0" "$@""#);
    shell(&format!("{PRELUDE}; {run}; report ended"), args)
}

/// The alternate screen, a hidden cursor, bracketed paste and the mouse.
fn modes(terminal: &Terminal) -> [bool; 4] {
    let screen = terminal.screen();
    let has_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
    [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste(), has_mouse]
}

fn await_game(terminal: &mut Terminal, sign: &str) -> Result<()> {
    terminal.expect(&[sign])?;
    assert_eq!(modes(terminal), [true; 4]);
    Ok(())
}

fn await_shell(terminal: &mut Terminal, report: &str) -> Result<()> {
    assert_eq!(terminal.expect(&[report, "left raw"])?, report);
    assert_eq!(modes(terminal), [false; 4]);
    assert!(terminal.screen().contents().starts_with("before"));
    let output = terminal.output();
    for (set, unset) in [("\x1b[?7l", "\x1b[?7h"), ("\x1b[22;2t", "\x1b[23;2t")] {
        assert!(output.rfind(set) <= output.rfind(unset), "{set:?} was not undone");
    }
    Ok(())
}

#[test]
fn quitting_or_ctrl_c_restores_the_terminal() -> Result<()> {
    let end_and_enter = "\x1b[F\r";
    for keys in [end_and_enter, CTRL_C] {
        let (_home, mut terminal) = watched(&[])?;
        await_game(&mut terminal, MENU)?;
        terminal.press(keys)?;
        await_shell(&mut terminal, "ended with 0.")?;
    }
    Ok(())
}

#[test]
fn a_signal_in_mid_match_restores_the_terminal() -> Result<()> {
    for signal in ["TERM", "INT", "HUP", "QUIT"] {
        let (home, mut terminal) = watched(&["play", "battleship"])?;
        await_game(&mut terminal, "PLACE SHIPS")?;
        ironwake_tests::signal(home.read("pid")?.trim().parse()?, signal)?;
        await_shell(&mut terminal, "ended with 0.")?;
    }
    Ok(())
}

#[test]
fn an_error_is_told_on_a_restored_terminal() -> Result<()> {
    let taken = std::net::TcpListener::bind("127.0.0.1:0")?;
    let address = taken.local_addr()?.to_string();
    let (_home, mut terminal) = watched(&["host", "battleship", "--listen", &address])?;
    await_shell(&mut terminal, "ended with 1.")?;
    assert!(terminal.output().contains("\x1b[?1049h"), "it failed before taking the terminal");
    assert!(terminal.screen().contents().contains("in use"));
    Ok(())
}

#[test]
fn a_panic_is_told_on_a_restored_terminal() -> Result<()> {
    let script = format!(r#"{PRELUDE}; RUST_BACKTRACE=0 "$1"; report ended"#);
    let (_home, mut terminal) = shell(&script, &[env!("CARGO_BIN_EXE_ironwake-panicking")])?;
    await_game(&mut terminal, "Press a key.")?;
    terminal.press("x")?;
    await_shell(&mut terminal, "ended with 101.")?;
    assert!(terminal.screen().contents().contains("\nHoled below the waterline.\n"));
    Ok(())
}

#[test]
fn ctrl_z_restores_the_terminal_and_fg_takes_it_again() -> Result<()> {
    let jobs = r#"set -m; "$0"; report stopped; read line; fg; report ended"#;
    let (_home, mut terminal) = shell(&format!("{PRELUDE}; {jobs}"), &[])?;
    await_game(&mut terminal, MENU)?;
    terminal.press("\x1a")?;
    await_shell(&mut terminal, "stopped with")?;
    terminal.press("\r")?;
    await_game(&mut terminal, MENU)?;
    terminal.press(CTRL_C)?;
    await_shell(&mut terminal, "ended with 0.")
}

#[test]
fn closing_the_terminal_in_mid_match_ends_the_program_with_or_without_sighup() -> Result<()> {
    // Only the session's leader is sent the signal, and in the second that is the shell.
    for script in [RUN, r#"trap '' HUP; "$0" "$@"; exit"#] {
        let (_home, mut terminal) = shell(script, &["play", "battleship"])?;
        terminal.expect(&["PLACE SHIPS"])?;
        assert!(terminal.hang_up()?, "{script}");
    }
    Ok(())
}

#[test]
fn with_either_end_redirected_it_points_to_plain_mode() -> Result<()> {
    for script in [r#""$0" </dev/null"#, r#""$0" >/dev/null"#, r#"TERM=dumb "$0""#] {
        let (_home, mut terminal) = shell(script, &[])?;
        assert!(!terminal.finish()?);
        let output = terminal.output();
        let is_one_line = output.lines().count() == 1 && !output.contains('\x1b');
        assert!(is_one_line && output.contains("--plain"), "{script}: {output:?}");
    }
    Ok(())
}
