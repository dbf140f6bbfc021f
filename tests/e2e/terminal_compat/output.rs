//! The bytes that each kind of terminal is sent.

use anyhow::Result;

use super::{RUN, shell};

/// All that is written up to the end of a battle's first frame, with `variables` set.
fn output_with(variables: &str) -> Result<String> {
    let script = format!("unset COLORTERM NO_COLOR; export {variables}; {RUN}");
    let (_home, mut terminal) = shell(&script, &["play", "mothership"])?;
    terminal.until(|text| (text.contains("YOUR ORDERS") && text.contains("Esc")).then_some(()))?;
    Ok(terminal.output())
}

/// The most colours that the SGR sequences in `output` call for.
fn colours(output: &str) -> u32 {
    let sequences = output.split("\x1b[").filter_map(|rest| rest.split_once('m'));
    let numbers = sequences.filter_map(|(it, _)| it.split(';').map(|n| n.parse().ok()).collect());
    let depth = |numbers: Vec<u8>| {
        let first = numbers.iter().position(|&number| number >= 30).unwrap_or(numbers.len());
        match numbers[first..] {
            [] => 0,
            [38 | 48, 2, ..] => 1 << 24,
            [38 | 48, 5, ..] => 256,
            _ => 16,
        }
    };
    numbers.map(depth).max().unwrap_or(0)
}

#[test]
fn the_environment_decides_the_colour_codes_and_characters() -> Result<()> {
    for (variables, depth, is_ascii) in [
        ("COLORTERM=truecolor", 1 << 24, false),
        ("TERM=xterm-256color", 256, false),
        ("TERM=xterm LC_ALL= LC_CTYPE= LANG=C", 16, true),
        ("COLORTERM=truecolor NO_COLOR=1", 0, false),
    ] {
        let output = output_with(variables)?;
        assert_eq!((colours(&output), output.is_ascii()), (depth, is_ascii), "{variables}");
    }
    Ok(())
}

#[test]
fn a_running_clock_is_all_that_is_written() -> Result<()> {
    let (_home, mut terminal) = shell(RUN, &["play", "mothership", "--set", "clock=600"])?;
    let clock = |text: &str| Some(text.lines().next()?.split_once("9:")?.1.get(..2)?.to_owned());
    let mut shown = terminal.until(clock)?;
    let mut written = Vec::new();
    for _ in 0..2 {
        shown = terminal.until(|text| clock(text).filter(|now| *now != shown))?;
        written.push(terminal.output().len());
    }
    assert!(written[1] - written[0] < 100, "{:?}", &terminal.output()[written[0]..]);
    Ok(())
}
