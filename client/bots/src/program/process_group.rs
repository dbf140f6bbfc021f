//! A shell command and every process that it starts, which end together.

use std::io;
use std::process::{ExitStatus, Stdio};

use tokio::process::{Child, ChildStdin, ChildStdout};

pub(super) struct ProcessGroup {
    leader: Child,
    /// The leader's id, until the group is killed. Later it could name a stranger.
    id: Option<u32>,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &str) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut shell = system::shell(command);
        let leader =
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let mut process_group = Self { id: leader.id(), leader };
        let pipes = process_group.leader.stdin.take().zip(process_group.leader.stdout.take());
        let (stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((process_group, stdin, stdout))
    }

    pub(super) fn is_running(&self) -> bool {
        self.id.is_some()
    }

    /// Waits for the leader to exit, and kills the rest. Cancelling the wait loses nothing.
    pub(super) async fn exit(&mut self) -> Option<ExitStatus> {
        let status = self.leader.wait().await.ok();
        self.kill();
        status
    }

    fn kill(&mut self) {
        if let Some(id) = self.id.take() {
            system::kill_group(id);
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, kill_process_group};
    use tokio::process::Command;

    pub(super) fn shell(command: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(command).process_group(0);
        shell
    }

    pub(super) fn kill_group(id: u32) {
        if let Some(group) = id.try_into().ok().and_then(Pid::from_raw) {
            // It fails when nobody is left.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod system {
    use tokio::process::Command;

    pub(super) fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.arg("/C").raw_arg(command);
        shell
    }

    pub(super) fn kill_group(id: u32) {
        let mut taskkill = std::process::Command::new("taskkill");
        // It fails when nobody is left.
        let _ = taskkill.args(["/T", "/F", "/PID", &id.to_string()]).output();
    }
}
