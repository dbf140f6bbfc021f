//! A real program in a pseudo-terminal, seen as its player sees it.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::{PATIENCE, signal};

const SIZE: PtySize = PtySize { rows: 24, cols: 80, pixel_width: 0, pixel_height: 0 };

/// An 80x24 terminal with a program in it. Dropping it kills the program.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// All that the emulator has been given.
    heard: Vec<u8>,
    reader: JoinHandle<()>,
    /// Gone after a hang-up.
    pty: Option<Box<dyn MasterPty + Send>>,
}

impl Terminal {
    /// Starts `program` as the user `sailor`, with its files under `home`.
    pub fn start(program: &str, home: &Path, args: &[&str]) -> Result<Self> {
        let pty = portable_pty::native_pty_system().openpty(SIZE)?;
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("IRONWAKE_HOME", home);
        // A test must not be heard on the machine's network.
        command.env("IRONWAKE_NEARBY", "off");
        command.env("USER", "sailor");
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        let child = pty.slave.spawn_command(command)?;
        let mut reader = pty.master.try_clone_reader()?;
        let (sender, output) = mpsc::sync_channel(1024);
        let reader = thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                if sender.send(bytes[..length].to_vec()).is_err() {
                    return;
                }
            }
        });
        let emulator = vt100::Parser::new(SIZE.rows.try_into()?, SIZE.cols.try_into()?, 0);
        let (keyboard, pty) = (pty.master.take_writer()?, Some(pty.master));
        Ok(Self { child, keyboard, output, emulator, heard: Vec::new(), reader, pty })
    }

    /// Types `keys`.
    pub fn press(&mut self, keys: &str) -> Result<()> {
        self.keyboard.write_all(keys.as_bytes())?;
        Ok(self.keyboard.flush()?)
    }

    /// Watches the screen until `find` finds what it is looking for in its text.
    pub fn until<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = self.screen().contents();
            if let Some(found) = find(&text) {
                return Ok(found);
            }
            let bytes =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.hear(&bytes.with_context(|| format!("the screen stays at:\n{text}"))?);
        }
    }

    /// Watches the screen until it shows one of `words`, and returns the first of them that it does.
    pub fn expect<'a>(&mut self, words: &[&'a str]) -> Result<&'a str> {
        self.until(|text| words.iter().copied().find(|word| text.contains(word)))
            .with_context(|| format!("none of {words:?} appeared"))
    }

    /// Types `keys` once the screen shows `prompt`.
    pub fn answer(&mut self, prompt: &str, keys: &str) -> Result<()> {
        self.expect(&[prompt])?;
        self.press(keys)
    }

    /// The column and row of `label`, counted from one, once it shows.
    pub fn find(&mut self, label: &str) -> Result<(usize, usize)> {
        let column = |line: &str| Some(line[..line.find(label)?].chars().count() + 1);
        self.until(|text| text.lines().zip(1..).find_map(|(line, y)| Some((column(line)?, y))))
    }

    /// Clicks on `label`, once it shows, wherever a menu has put it.
    pub fn click(&mut self, label: &str) -> Result<()> {
        let (x, y) = self.find(label)?;
        self.press(&format!("\x1b[<35;{x};{y}M\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    /// The screen and the terminal's modes, as far as the output has been read.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// All that the program has written, as far as that has been read.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.heard).into_owned()
    }

    /// Reads whatever has been written so far.
    pub fn catch_up(&mut self) {
        while let Ok(bytes) = self.output.try_recv() {
            self.hear(&bytes);
        }
    }

    /// The program's process id.
    pub fn id(&self) -> Result<u32> {
        self.child.process_id().context("it has no process id")
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, cols: u16, rows: u16) -> Result<()> {
        self.emulator.screen_mut().set_size(rows.try_into()?, cols.try_into()?);
        self.pty.as_ref().context("it is closed")?.resize(PtySize { rows, cols, ..SIZE })
    }

    /// Closes the window on a full-screen client, and tells whether that then ended with success.
    pub fn hang_up(&mut self) -> Result<bool> {
        // The reader holds the terminal open until it has bytes that nobody wants; Ctrl-L brings some.
        self.output = mpsc::sync_channel(0).1;
        self.press("\x0c")?;
        poll(|| self.reader.is_finished().then_some(())).context("it did not repaint")?;
        (self.keyboard, self.pty) = (Box::new(io::sink()), None);
        let status =
            poll(|| self.child.try_wait().transpose()).context("it outlives its terminal")?;
        Ok(status?.success())
    }

    /// Ends the program with no chance to tidy up, as `kill -9` does.
    pub fn kill(self) -> Result<()> {
        // The pseudo-terminal's own `kill` only hangs up at first.
        signal(self.id()?, "KILL")
    }

    /// Reads all that is left, and tells whether the program ended with success.
    pub fn finish(&mut self) -> Result<bool> {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.hear(&bytes),
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    return Ok(self.child.wait()?.success());
                }
                Err(stuck) => return Err(stuck).context(self.screen().contents()),
            }
        }
    }

    fn hear(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.heard.extend(bytes);
    }
}

/// Waits, within [`PATIENCE`], for something that offers no bounded wait of its own.
pub(crate) fn poll<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        match look() {
            None => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
    None
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
