//! A real program on pipes.

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use anyhow::{Context, Result, bail, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::PATIENCE;

/// A running program whose output is read as it is waited for. Dropping it kills it.
pub struct Process {
    child: Child,
    /// All that it has printed, as far as that has been read.
    pub printed: String,
    /// How much of that has been matched.
    seen: usize,
    stderr: PathBuf,
}

impl Process {
    /// Starts `program` with its files under `home`. Its errors go to the file `stderr` there.
    pub fn start(program: &str, home: &Path, args: &[&str]) -> Result<Self> {
        let stderr = home.join("stderr");
        let errors = std::fs::File::options().create(true).append(true).open(&stderr)?;
        let mut command = Command::new(program);
        // A test must not be heard on the machine's network.
        command.env("IRONWAKE_NEARBY", "off");
        command.args(args).env("IRONWAKE_HOME", home).env("USER", "sailor").kill_on_drop(true);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors).spawn()?;
        Ok(Self { child, printed: String::new(), seen: 0, stderr })
    }

    /// Starts `program` from a Unix shell that has run `setup`, such as a `ulimit`.
    pub fn start_after(setup: &str, program: &str, home: &Path, args: &[&str]) -> Result<Self> {
        let script = format!(r#"{setup} && exec "$0" "$@""#);
        Self::start("sh", home, &[&["-c", &script, program], args].concat())
    }

    /// The process's id, while it runs.
    pub fn id(&self) -> Option<u32> {
        self.child.id()
    }

    /// Reads up to the end of whichever of `marks` is printed first, and returns that one.
    pub async fn expect<'a>(&mut self, marks: &[&'a str]) -> Result<&'a str> {
        loop {
            let unseen = &self.printed[self.seen..];
            let found = marks.iter().filter_map(|&mark| Some((unseen.find(mark)?, mark))).min();
            if let Some((start, mark)) = found {
                self.seen += start + mark.len();
                return Ok(mark);
            }
            if !self.read().await? {
                bail!("ended without printing any of {marks:?}:\n{}", self.printed);
            }
        }
    }

    /// Reads until `text` has been printed, and leaves all that it reads to be matched later.
    pub async fn until_printed(&mut self, text: &str) -> Result<()> {
        while !self.printed.contains(text) {
            ensure!(self.read().await?, "ended without {text:?}:\n{}", self.printed);
        }
        Ok(())
    }

    /// The rest of the next line that has `lead` in it.
    pub async fn rest_of_line(&mut self, lead: &str) -> Result<String> {
        self.expect(&[lead]).await?;
        let start = self.seen;
        self.expect(&["\n"]).await?;
        Ok(self.printed[start..self.seen].trim().to_owned())
    }

    /// Types a line.
    pub async fn say(&mut self, line: &str) -> Result<()> {
        let stdin = self.child.stdin.as_mut().context("its input is closed")?;
        Ok(stdin.write_all(format!("{line}\n").as_bytes()).await?)
    }

    /// Ends its input.
    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Reads all that is left, and waits for the end.
    pub async fn finish(&mut self) -> Result<ExitStatus> {
        while self.read().await? {}
        Ok(timeout(PATIENCE, self.child.wait()).await??)
    }

    /// Waits for the end, and returns all that it printed. A failure gives the text of `stderr`.
    pub async fn output(&mut self) -> Result<String> {
        let status = self.finish().await?;
        ensure!(status.success(), "{status}: {}", std::fs::read_to_string(&self.stderr)?);
        Ok(self.printed.clone())
    }

    /// Sends it the signal called `name`, such as `TERM`.
    pub async fn signal(&self, name: &str) -> Result<()> {
        signal(self.id().context("it has ended")?, name)
    }

    /// Ends it with no chance to tidy up, as `kill -9` does.
    pub async fn kill(mut self) -> Result<()> {
        Ok(self.child.kill().await?)
    }

    /// Reads more output, and tells whether there was any.
    async fn read(&mut self) -> Result<bool> {
        let stdout = self.child.stdout.as_mut().context("its output is closed")?;
        let mut bytes = Vec::with_capacity(4096);
        let read = timeout(PATIENCE, stdout.read_buf(&mut bytes)).await;
        read.with_context(|| format!("prints no more:\n{}", self.printed))??;
        self.printed.push_str(&String::from_utf8_lossy(&bytes));
        Ok(!bytes.is_empty())
    }
}

/// Sends the process `id` the signal called `name`.
pub fn signal(id: u32, name: &str) -> Result<()> {
    let kill = format!("kill -s {name} {id}");
    ensure!(std::process::Command::new("sh").args(["-c", &kill]).status()?.success(), "{kill}");
    Ok(())
}
