//! One network namespace, and the programs in it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::fd::AsFd;
use std::process::{Child, Command, Stdio};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};
use tempfile::TempDir;

use crate::terminal::poll;
use crate::{Process, Terminal};

/// A network namespace and a home directory.
///
/// The namespace has no name, so it lasts only while a process is in it. Those end when they are
/// dropped or when the test's thread does, even if the tests are killed.
pub struct Machine {
    /// Keeps the namespace until its input is closed.
    holder: Child,
    home: TempDir,
}

impl Machine {
    /// A machine with nothing but loopback.
    pub(super) fn new() -> Result<Self> {
        let home = TempDir::new()?;
        let mut command = Command::new("unshare");
        command.args(["--net", "sh", "-c", "echo; exec cat"]);
        let mut holder = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(holder.stdout.take().context("no output")?);
        let machine = Self { holder, home };
        // Until it prints, the holder may still be in the real machine's namespace.
        ensure!(output.read_line(&mut String::new())? > 0, "making a namespace needs root");
        machine.run("ip link set lo up; sysctl net.ipv6.conf.default.accept_dad=0")?;
        Ok(machine)
    }

    /// What `ip` calls this namespace.
    pub(super) fn id(&self) -> u32 {
        self.holder.id()
    }

    /// Runs a shell script in its home, and returns what that printed.
    pub fn run(&self, script: &str) -> Result<String> {
        let mut command = Command::new("nsenter");
        command.args([&format!("--net={}", self.namespace()), "sh", "-ec", script]);
        let output = command.current_dir(&self.home).output()?;
        ensure!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Runs a shell script until it succeeds.
    pub fn until(&self, script: &str) -> Result<String> {
        poll(|| self.run(script).ok()).with_context(|| format!("never succeeded: {script}"))
    }

    /// Starts a program on pipes. `command` may begin with variables, such as `KEY=value`.
    pub fn start(&self, command: &[&str]) -> Result<Process> {
        self.enter(command, |program, args| Process::start(program, self.home.path(), args))
    }

    /// Starts a program in a terminal.
    pub fn terminal(&self, command: &[&str]) -> Result<Terminal> {
        self.enter(command, |program, args| Terminal::start(program, self.home.path(), args))
    }

    /// Calls `open` in the namespace. The sockets that it makes stay there.
    pub fn inside<T: Send>(&self, open: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let namespace = File::open(self.namespace())?;
        let entered = || {
            move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network))?;
            open()
        };
        thread::scope(|scope| scope.spawn(entered).join()).map_err(|_| anyhow!("it panicked"))?
    }

    fn enter<T>(&self, command: &[&str], start: impl FnOnce(&str, &[&str]) -> T) -> T {
        let namespace = format!("--net={}", self.namespace());
        let home = format!("--chdir={}", self.home.path().display());
        // Announcements are off in the other tests, where they would leave the machine.
        let env = ["env", &home, "--unset=IRONWAKE_NEARBY"];
        start(
            "nsenter",
            &[&[&namespace, "setpriv", "--pdeathsig=KILL"], &env[..], command].concat(),
        )
    }

    fn namespace(&self) -> String {
        format!("/proc/{}/ns/net", self.id())
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.holder.wait();
    }
}
