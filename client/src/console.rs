//! Standard input and output, a line at a time.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::Context;
use ironwake_shared::Text;
use ironwake_shared::protocol::Goodbye;
use tokio::task::{JoinHandle, spawn_blocking};
use unicode_width::UnicodeWidthStr;

use crate::password;

/// The most bytes that a line may have.
pub(crate) const LINE_LIMIT: usize = 1000;

/// What came of reading a line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Line(Text),
    TooLong,
    End,
}

pub(crate) struct Console {
    /// A line is read only once a prompt has asked for it, so piped input waits its turn.
    reading: Option<JoinHandle<Typed>>,
    /// Whether the cursor stands after a prompt.
    prompting: bool,
    /// Whether a terminal shows what is typed among the output.
    echoes: bool,
}

impl Console {
    pub(crate) fn new() -> Self {
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { reading: None, prompting: false, echoes }
    }

    /// Prints `line` on a line of its own.
    pub(crate) fn say(&mut self, line: &str) -> io::Result<()> {
        self.end_prompt()?;
        writeln!(io::stdout(), "{line}")
    }

    pub(crate) fn end_prompt(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.prompting) { writeln!(io::stdout()) } else { Ok(()) }
    }

    /// Shows `prompt` unless it is showing, and starts to read the answer.
    pub(crate) fn ask(&mut self, prompt: &str) -> io::Result<()> {
        if !std::mem::replace(&mut self.prompting, true) {
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
        }
        self.reading.get_or_insert_with(|| spawn_blocking(|| read_line(&mut io::stdin().lock())));
        Ok(())
    }

    /// The answer to the latest prompt. It is safe to cancel, and never finishes unasked.
    pub(crate) async fn answer(&mut self) -> io::Result<Typed> {
        let Some(reading) = &mut self.reading else { return std::future::pending().await };
        let typed = reading.await.unwrap_or(Typed::End);
        self.reading = None;
        match &typed {
            Typed::Line(_) | Typed::TooLong if self.echoes => self.prompting = false,
            Typed::Line(line) if self.prompting => write!(io::stdout(), "{line}")?,
            _ => {}
        }
        self.end_prompt().map(|()| typed)
    }

    /// Asks for the password that a server said `goodbye` for want of.
    pub(crate) async fn password(&self, goodbye: &Goodbye) -> anyhow::Result<String> {
        let typed = self.ask_hidden(&goodbye.reason).await;
        let reason = goodbye.reason.trim_end_matches('.');
        typed.with_context(|| match password::from_environment() {
            Some(_) => goodbye.reason.to_string(),
            None => format!("{reason}: give it in IRONWAKE_PASSWORD."),
        })
    }

    /// Asks for a password without showing it, if there is somebody to ask.
    async fn ask_hidden(&self, reason: &str) -> Option<String> {
        if self.reading.is_some() || !io::stdin().is_terminal() {
            return None;
        }
        let prompt = format!("{reason}\npassword> ");
        let typed = spawn_blocking(|| rpassword::prompt_password(prompt)).await.ok()?.ok()?;
        Some(typed).filter(|typed| !typed.is_empty())
    }
}

fn read_line(input: &mut impl BufRead) -> Typed {
    let mut bytes = Vec::new();
    match input.take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes) {
        Ok(0) | Err(_) => Typed::End,
        Ok(length) if length > LINE_LIMIT && !bytes.ends_with(b"\n") => {
            input.skip_until(b'\n').map_or(Typed::End, |_| Typed::TooLong)
        }
        Ok(_) => Typed::Line(Text::new(String::from_utf8_lossy(&bytes).trim())),
    }
}

/// `rows` as lines, with their cells in columns.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |index: usize| rows.iter().map(|row| row[index].width()).max().unwrap_or(0);
    let widths: [_; N] = std::array::from_fn(width);
    let pad =
        |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width + 2 - cell.width());
    let line = |row: &[String; N]| String::from_iter(row.iter().zip(widths).map(pad));
    rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_are_read_a_line_at_a_time() {
        let bytes = [b"h4\r\n", &[b'x'; 5000][..], b"\n\xff\x1b[2J\nlast"].concat();
        let mut input = bytes.as_slice();
        let line = |text: &str| Typed::Line(text.into());
        for expected in [line("h4"), Typed::TooLong, line("\u{fffd}[2J"), line("last"), Typed::End]
        {
            assert_eq!(read_line(&mut input), expected);
        }
    }
}
