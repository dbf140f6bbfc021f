//! Friends who have nothing but OpenSSH's client.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use ironwake_tests::Terminal;

use crate::Home;
use crate::terminals::{ENTER, play_battleship};

const HOST: [&str; 4] = ["host", "battleship", "--listen", "127.0.0.1:0"];

/// Somebody whose ssh reads and writes only files of their own, and asks no agent.
struct Friend {
    home: Home,
    options: Vec<String>,
}

impl Friend {
    fn without_a_key() -> Result<Self> {
        Ok(Self::at(Home::new()?, "PubkeyAuthentication=no".into()))
    }

    fn with_key(kind: &str) -> Result<Self> {
        let home = Home::new()?;
        let key = home.path().join("key");
        let mut keygen = Command::new("ssh-keygen");
        ensure!(keygen.args(["-q", "-N", "", "-t", kind, "-f"]).arg(&key).status()?.success());
        Ok(Self::at(home, format!("IdentityFile={}", key.display())))
    }

    fn at(home: Home, identity: String) -> Self {
        let known = format!("UserKnownHostsFile={}", home.path().join("known_hosts").display());
        // A host key that has changed is still refused.
        let fixed =
            ["StrictHostKeyChecking=accept-new", "IdentityAgent=none", "IdentitiesOnly=yes"];
        let options = fixed.map(String::from).into_iter().chain([known, identity]);
        Self { home, options: options.map(|option| format!("-o{option}")).collect() }
    }

    /// The arguments for an ssh `line`, as the game shows it.
    fn args<'a>(&'a self, line: &'a str) -> Vec<&'a str> {
        let options = self.options.iter().map(String::as_str);
        ["-F", "/dev/null"].into_iter().chain(options).chain(line.split(' ').skip(1)).collect()
    }

    fn run(&self, line: &str) -> Result<Terminal> {
        Terminal::start("ssh", self.home.path(), &self.args(line))
    }
}

/// The whole ssh line in `text`.
fn ssh_line(text: &str) -> Option<String> {
    let line = &text[text.find("ssh -p ")?..];
    Some(format!("{}127.0.0.1", line.split_once("127.0.0.1")?.0))
}

/// What `ssh-keygen` prints of the host key, given `flags`.
fn host_key(home: &Home, flags: &str) -> Result<String> {
    let key = home.file("gateway/ssh_host_key");
    Ok(String::from_utf8(Command::new("ssh-keygen").args([flags, &key]).output()?.stdout)?)
}

fn host(home: &Home) -> Result<(Terminal, String)> {
    let mut host = home.terminal(&HOST)?;
    let line = host.until(ssh_line)?;
    Ok((host, line))
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_friend_plays_a_whole_match_over_ssh_with_a_drop_on_the_way() -> Result<()> {
    let (home, friend) = (Home::new()?, Friend::with_key("ed25519")?);
    let (host, line) = host(&home)?;
    play_battleship([host, friend.run(&line)?], |[mut host, mut visitor], round| {
        if round == 10 {
            visitor.kill()?;
            host.expect(&["away", "paused"])?;
            visitor = friend.run(&line)?;
        }
        Ok([host, visitor])
    })
}

#[test]
#[ignore = "needs OpenSSH"]
fn rsa_and_ecdsa_keys_keep_their_seats_when_the_host_crashes() -> Result<()> {
    for kind in ["rsa", "ecdsa"] {
        let (home, friend) = (Home::new()?, Friend::with_key(kind)?);
        let (host, line) = host(&home)?;
        let mut visitor = friend.run(&line)?;
        visitor.expect(&["PLACE SHIPS"])?;
        host.kill()?;
        visitor.finish()?;

        let _host = home.showing(&HOST, "PLACE SHIPS")?;
        friend.run(&line)?.expect(&["PLACE SHIPS"]).context(kind)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_guest_gives_a_name_and_gets_back_with_their_code_or_the_same_line() -> Result<()> {
    let (home, friend) = (Home::new()?, Friend::without_a_key()?);
    let (mut host, line) = host(&home)?;
    let mut guest = friend.run(&line)?;
    let way_back = guest.until(|text| ssh_line(text).filter(|line| line.contains("guest-")))?;
    guest.press(&format!("Anne{ENTER}"))?;
    host.expect(&["PLACE SHIPS", "Anne"])?;
    guest.expect(&["PLACE SHIPS"])?;
    for line in [&way_back, &line] {
        guest.kill()?;
        guest = friend.run(line)?;
        guest.expect(&["PLACE SHIPS"])?;
    }
    Ok(())
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_known_key_wins_over_one_that_is_offered_first_even_in_batch_mode() -> Result<()> {
    let (home, mut friend, other) =
        (Home::new()?, Friend::with_key("ed25519")?, Friend::with_key("ed25519")?);
    friend.options.push("-oBatchMode=yes".into());
    let (_host, line) = host(&home)?;
    friend.run(&line)?.expect(&["PLACE SHIPS"])?;
    friend.options.insert(0, format!("-oIdentityFile={}", other.home.path().join("key").display()));
    let mut again = friend.run(&line)?;
    again.expect(&["PLACE SHIPS"]).map(drop)
}

#[test]
#[ignore = "needs OpenSSH"]
fn hosting_under_another_name_keeps_the_host_key_that_the_room_shows() -> Result<()> {
    let home = Home::new()?;
    for name in ["ada", "grace"] {
        let mut host = home.terminal(&[&HOST[..], &["--name", name]].concat())?;
        host.until(ssh_line)?;
        let listed = host_key(&home, "-lf")?;
        host.expect(&[listed.split(' ').nth(1).context("no fingerprint")?])?;
    }
    Ok(())
}

#[test]
#[ignore = "needs OpenSSH"]
fn ssh_keyscan_which_waits_for_the_server_gets_the_host_key_from_the_games_port() -> Result<()> {
    let home = Home::new()?;
    let (_host, line) = host(&home)?;
    let port = line.split(' ').nth(2).context("no port")?;
    let scan = Command::new("ssh-keyscan").args(["-p", port, "127.0.0.1"]).output()?;
    let public = host_key(&home, "-yf")?;
    assert!(public.starts_with("ssh-ed25519 "), "{public}");
    assert!(String::from_utf8(scan.stdout)?.contains(public.trim()));
    Ok(())
}

#[test]
#[ignore = "needs PuTTY's plink and puttygen"]
fn putty_with_an_ed448_key_is_a_guest_at_the_second_try() -> Result<()> {
    let home = Home::new()?;
    let key = home.path().join("key.ppk").display().to_string();
    let generate = ["-t", "ed448", "--new-passphrase", "/dev/null", "-o", &key];
    ensure!(Command::new("puttygen").args(generate).status()?.success());
    let (mut host, line) = host(&home)?;
    let host_key =
        host.until(|text| Some(text.get(text.find("SHA256:")?..)?.get(..50)?.to_owned()))?;
    let line = Vec::from_iter(line.split(' '));
    let mut args = vec!["-batch", "-t", "-noagent", "-no-antispoof", "-hostkey", &host_key];
    args.extend(["-i", &key, "-P", line[2], line[3]]);
    let mut first = Terminal::start("plink", home.path(), &args)?;
    assert!(!first.finish()? && first.output().contains("Connect again"));
    Terminal::start("plink", home.path(), &args)?.expect(&["Playing as a guest"]).map(drop)
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_command_is_refused() -> Result<()> {
    let (home, friend) = (Home::new()?, Friend::with_key("ed25519")?);
    let (_host, line) = host(&home)?;
    let mark = home.path().join("mark");
    let mut visitor = friend.run(&format!("{line} touch {}", mark.display()))?;
    assert!(!visitor.finish()? && !mark.exists());
    assert!(!visitor.output().contains("Permission denied"), "it never got as far as asking");
    Ok(())
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn a_gateway_needs_no_set_up_outlives_its_server_and_stops_tidily() -> Result<()> {
    let (home, friend) = (Home::new()?, Friend::with_key("ed25519")?);
    let (server, address) = home.serve(&[]).await?;
    let args = ["gateway", &address, "--ssh", "127.0.0.1:0"];
    let mut gateway = home.client(&args)?;
    let line = ssh_line(&gateway.rest_of_line("Join with: ").await?).context("no ssh line")?;
    let mut visitor = friend.run(&line)?;
    visitor.expect(&["Create a room"])?;

    server.kill().await?;
    visitor.until(|text| text.to_lowercase().contains("reconnecting").then_some(()))?;
    let _server = home.serve_at(&address, &[]).await?;
    visitor.until(|text| (!text.to_lowercase().contains("reconnecting")).then_some(()))?;

    gateway.signal("TERM").await?;
    assert!(gateway.finish().await?.success());
    visitor.finish()?;
    assert!(!visitor.screen().alternate_screen());
    assert!(visitor.screen().contents().contains("The gateway is stopping"));
    let log = home.read("stderr")?;
    let credential = home.read("server/gateway.credential")?;
    assert!(log.contains("(by gateway)") && !log.contains(credential.trim()), "{log}");
    Ok(())
}
