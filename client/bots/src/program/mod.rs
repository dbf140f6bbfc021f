//! A bot's program, running: lines in, lines out, and nothing left behind.

mod process_group;
mod stop;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::Text;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{Instant, timeout, timeout_at};

use self::process_group::ProcessGroup;
pub use self::stop::until_stopped;

/// The longest line that a program may print, without its line break.
const LINE_LIMIT: usize = 1 << 20;
/// How much may wait for a program to read it.
const UNREAD_LIMIT: usize = 4 << 20;
/// How long a program has to exit once its input or its output is closed.
const GRACE: Duration = Duration::from_secs(1);

/// Something wrong with a program, worded to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    #[error("could not be started: {0}")]
    NotStarted(Text),
    #[error("{}{}", ending(*.status), after(.last_line))]
    Ended { status: Option<ExitStatus>, last_line: Option<Text> },
    #[error("printed a line of more than 1 MiB, which begins `{0}`")]
    TooLong(Text),
    /// The only fault after which the program can still be used.
    #[error("printed a line that is not UTF-8: `{0}`")]
    NotText(Text),
    #[error("has left 4 MiB of its input unread")]
    InputFull,
}

fn ending(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status, status.code())) {
        Some((_, Some(code))) => format!("exited with status {code}"),
        Some((status, None)) => format!("was killed ({status})"),
        None => "closed its output".to_owned(),
    }
}

fn after(last_line: &Option<Text>) -> String {
    last_line.iter().map(|line| format!(" after printing `{line}`")).collect()
}

/// The start of a program's line, safe to show.
pub(crate) fn quote(line: &str) -> Text {
    const SHOWN: usize = 120;
    let line = line.trim();
    match line.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}...", &line[..end]).into(),
        None => line.into(),
    }
}

fn quote_bytes(line: &[u8]) -> Text {
    quote(&String::from_utf8_lossy(line))
}

/// A line on its way to the program, holding its share of [`UNREAD_LIMIT`].
type QueuedLine = (String, OwnedSemaphorePermit);

/// A running `exec:COMMAND`. Its standard error is ours. Dropping it kills all that it started.
pub(crate) struct Program {
    process_group: ProcessGroup,
    input: mpsc::UnboundedSender<QueuedLine>,
    capacity: Arc<Semaphore>,
    output: BufReader<ChildStdout>,
    /// What has arrived of the next line.
    partial: Vec<u8>,
    last_line: Option<Text>,
}

impl Program {
    /// Runs `command` in the platform's shell.
    pub(crate) fn spawn(command: &str) -> Result<Self, ProgramError> {
        let (process_group, stdin, stdout) = ProcessGroup::spawn(command)
            .map_err(|error| ProgramError::NotStarted(error.to_string().into()))?;
        let (input, lines) = mpsc::unbounded_channel();
        // A program that stopped reading shows that by its output, so a failed write says nothing.
        tokio::spawn(deliver(lines, stdin));
        Ok(Self {
            process_group,
            input,
            capacity: Arc::new(Semaphore::new(UNREAD_LIMIT)),
            output: BufReader::new(stdout),
            partial: Vec::new(),
            last_line: None,
        })
    }

    /// Queues `line` and a line break, without waiting for the program to read them.
    pub(crate) fn send(&mut self, mut line: String) -> Result<(), ProgramError> {
        line.push('\n');
        let size = u32::try_from(line.len()).map_err(|_| ProgramError::InputFull)?;
        let share = Arc::clone(&self.capacity)
            .try_acquire_many_owned(size)
            .map_err(|_| ProgramError::InputFull)?;
        let _ = self.input.send((line, share));
        Ok(())
    }

    /// The next line that is not blank. Cancelling the wait loses nothing.
    pub(crate) async fn line(&mut self) -> Result<String, ProgramError> {
        loop {
            // Buffered lines never wait, so a flood of them would starve the caller's timer.
            tokio::task::consume_budget().await;
            let line = String::from_utf8(self.raw_line().await?)
                .map_err(|error| ProgramError::NotText(quote_bytes(error.as_bytes())))?;
            if !line.trim().is_empty() {
                self.last_line = Some(quote(&line));
                return Ok(line.trim().to_owned());
            }
        }
    }

    /// The next line, or `None` once `deadline` has passed, however much is waiting to be read.
    pub(crate) async fn line_by(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<String>, ProgramError> {
        if Instant::now() >= deadline {
            return Ok(None);
        }
        timeout_at(deadline, self.line()).await.ok().transpose()
    }

    /// Closes the program's input, and gives it a moment to finish before it is killed.
    pub(crate) async fn close(self) {
        let Self { mut process_group, input, output, .. } = self;
        drop(input);
        let _ = timeout(GRACE, process_group.exit()).await;
        // Open until now, so that its last output does not meet a broken pipe.
        drop(output);
    }

    async fn raw_line(&mut self) -> Result<Vec<u8>, ProgramError> {
        while !self.partial.ends_with(b"\n") {
            if self.partial.len() > LINE_LIMIT {
                return Err(ProgramError::TooLong(quote_bytes(&self.partial)));
            }
            let mut output = (&mut self.output).take((LINE_LIMIT + 1 - self.partial.len()) as u64);
            tokio::select! {
                biased;
                read = output.read_until(b'\n', &mut self.partial) => if !matches!(read, Ok(1..)) {
                    return Err(self.ended().await);
                },
                // Its children may hold the pipe open, and its exit takes them along.
                _ = self.process_group.exit(), if self.process_group.is_running() => {}
            }
        }
        Ok(std::mem::take(&mut self.partial))
    }

    async fn ended(&mut self) -> ProgramError {
        let status = timeout(GRACE, self.process_group.exit()).await.ok().flatten();
        let unfinished = Some(quote_bytes(&self.partial)).filter(|line| !line.is_empty());
        ProgramError::Ended { status, last_line: unfinished.or_else(|| self.last_line.clone()) }
    }
}

async fn deliver(
    mut lines: mpsc::UnboundedReceiver<QueuedLine>,
    mut stdin: ChildStdin,
) -> io::Result<()> {
    while let Some((line, _share)) = lines.recv().await {
        stdin.write_all(line.as_bytes()).await?;
        stdin.flush().await?;
    }
    Ok(())
}
