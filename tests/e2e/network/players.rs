//! Whole matches between players of any kind.

use anyhow::{Context, Result, ensure};
use ironwake_shared::Tile;
use ironwake_tests::network::Machine;
use ironwake_tests::{Process, Terminal};
use tokio::task::block_in_place;

use super::line_with;
use crate::CLIENT;
use crate::terminals::ENTER;

const RESULTS: [&str; 2] = ["You win", "You lose"];

/// How a friend joins.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Native,
    Ssh,
}

impl Way {
    pub(super) const BOTH: [Self; 2] = [Self::Native, Self::Ssh];

    /// Joins from `machine` with the next invite or ssh line from `host` that has `address` in it.
    pub(super) async fn join(
        self,
        machine: &Machine,
        host: &mut Process,
        address: &str,
    ) -> Result<Player> {
        Ok(match self {
            Self::Native => {
                let invite = line_with(host, "Invite: ", address).await?;
                machine.start(&[CLIENT, "join", &invite, "--plain"])?.into()
            }
            Self::Ssh => {
                machine.run("ssh-keygen -q -N '' -t ed25519 -f key")?;
                let line = line_with(host, "Over ssh: ", address).await?;
                Player { ssh_line: Some(line.clone()), ..ssh(machine, &line)?.into() }
            }
        })
    }
}

/// Runs the ssh command that starts `line`, with a key and settings of the machine's own.
fn ssh(machine: &Machine, line: &str) -> Result<Terminal> {
    let options = "ssh -F /dev/null -i key -oIdentitiesOnly=yes -oIdentityAgent=none \
                   -oUserKnownHostsFile=known_hosts -oStrictHostKeyChecking=accept-new";
    let words = Vec::from_iter(line.split(' '));
    let last = words.iter().position(|word| word.contains('@')).context("no destination")?;
    machine.terminal(&[&Vec::from_iter(options.split(' ')), &words[1..=last]].concat())
}

/// Somebody who places a fleet, and then fires in reading order.
pub(super) struct Player {
    program: Program,
    ssh_line: Option<String>,
    shots: usize,
    /// The last round in which a full-screen player fired.
    round: u32,
    result: Option<&'static str>,
}

enum Program {
    Plain(Box<Process>),
    FullScreen(Box<Terminal>),
}

impl From<Process> for Player {
    fn from(process: Process) -> Self {
        Self::new(Program::Plain(Box::new(process)))
    }
}

impl From<Terminal> for Player {
    fn from(terminal: Terminal) -> Self {
        Self::new(Program::FullScreen(Box::new(terminal)))
    }
}

impl Player {
    fn new(program: Program) -> Self {
        Self { program, ssh_line: None, shots: 0, round: 0, result: None }
    }

    /// The program of a player in plain mode.
    pub(super) fn process(&mut self) -> Result<&mut Process> {
        let Program::Plain(process) = &mut self.program else { anyhow::bail!("not in plain mode") };
        Ok(process)
    }

    /// Runs ssh again after a drop. The native client reconnects by itself.
    pub(super) fn come_back(self, machine: &Machine) -> Result<Self> {
        let Some(line) = &self.ssh_line else { return Ok(self) };
        // Its last shot may have been lost, so that round may be open still.
        Ok(Self { program: Program::FullScreen(Box::new(ssh(machine, line)?)), round: 0, ..self })
    }

    /// Plays until the match ends, or until `shots` have been fired in all.
    async fn play(mut self, shots: usize) -> Result<Self> {
        while self.result.is_none() && self.shots < shots {
            self.take_turn().await?;
        }
        Ok(self)
    }

    async fn take_turn(&mut self) -> Result<()> {
        let target = Tile::grid(10, 10).nth(self.shots).unwrap_or_default();
        match &mut self.program {
            Program::Plain(process) => {
                match process.expect(&["place> ", "fire> ", RESULTS[0], RESULTS[1]]).await? {
                    "place> " => return process.say("random").await,
                    "fire> " => process.say(&target.to_string()).await?,
                    result => self.result = Some(result),
                }
            }
            Program::FullScreen(terminal) => block_in_place(|| {
                if self.shots == 0 {
                    terminal.expect(&["PLACE SHIPS"])?;
                    terminal.press(ENTER)?;
                }
                let over = |text: &str| RESULTS.into_iter().find(|result| text.contains(result));
                let turn = |text: &str| round_to_fire_in(text).filter(|&round| round > self.round);
                (self.result, self.round) = terminal.until(|text| match over(text) {
                    None => Some((None, turn(text)?)),
                    result => Some((result, 0)),
                })?;
                match self.result {
                    None => terminal.press(&format!(
                        "{}{}{ENTER}",
                        target.row_letter(),
                        (target.x + 1) % 10
                    )),
                    Some(_) => Ok(()),
                }
            })?,
        }
        self.shots += 1;
        Ok(())
    }
}

fn round_to_fire_in(screen: &str) -> Option<u32> {
    let top = screen.lines().next().filter(|top| top.contains("YOUR SHOT"))?;
    top.split_once("round ")?.1.split(' ').next()?.parse().ok()
}

/// Plays a match's first few rounds.
pub(super) async fn begin(host: impl Into<Player>, friend: Player) -> Result<(Player, Player)> {
    play(host.into(), friend, 3).await
}

/// Plays a match to its end, which must come by sinking a fleet.
pub(super) async fn finish(host: impl Into<Player>, friend: Player) -> Result<()> {
    let (host, friend) = play(host.into(), friend, usize::MAX).await?;
    ensure!(host.result != friend.result, "both were told {:?}", host.result);
    // A fleet has 17 cells, so a shorter match was lost by being away.
    ensure!(host.shots.min(friend.shots) >= 17, "{} and {} shots", host.shots, friend.shots);
    Ok(())
}

async fn play(host: Player, friend: Player, shots: usize) -> Result<(Player, Player)> {
    let (host, friend) = (tokio::spawn(host.play(shots)), tokio::spawn(friend.play(shots)));
    tokio::try_join!(async { host.await?.context("the host") }, async {
        friend.await?.context("the friend")
    })
}
