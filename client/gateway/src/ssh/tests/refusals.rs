use russh::Error;

use super::*;

async fn assert_dismissed(mut window: Window, hint: &str) {
    assert_eq!(window.ends().await, Some(1));
    let output = String::from_utf8(window.output).unwrap();
    assert!(output.contains(hint) && output.lines().count() == 1, "{output}");
}

#[tokio::test]
async fn a_command_or_a_subsystem_gets_one_line() {
    let gateway = Gateway::start().await;
    let (first, second) = (gateway.login("ada").await, gateway.login("mary").await);
    let (command, subsystem) = (first.open().await, second.open().await);
    command.channel.exec(true, "true").await.unwrap();
    subsystem.channel.request_subsystem(true, "sftp").await.unwrap();
    for mut window in [command, subsystem] {
        window.until(|window| window.refusals == 1).await;
        assert_dismissed(window, "runs no commands").await;
    }
}

#[tokio::test]
async fn a_login_with_no_terminal_or_a_dumb_one_gets_one_line() {
    let gateway = Gateway::start().await;
    let (first, second) = (gateway.login("ada").await, gateway.login("mary").await);
    let (none, dumb) = (first.open().await, second.open().await);
    none.channel.request_shell(true).await.unwrap();
    dumb.start("dumb").await;
    for window in [none, dumb] {
        assert_dismissed(window, "ssh -t").await;
    }
}

#[tokio::test]
async fn everything_else_is_refused_and_the_game_goes_on() {
    let gateway = Gateway::start().await;
    let (client, mut window) = gateway.visit("ada").await;
    let (ssh, port) = (&client.ssh, gateway.address.port().into());
    let socket = gateway.upstream.home.path().join("socket").display().to_string();
    for opened in [
        soon(ssh.channel_open_session()).await,
        soon(ssh.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 0)).await,
        soon(ssh.channel_open_direct_streamlocal(&socket)).await,
        soon(ssh.channel_open_x11("127.0.0.1", 0)).await,
    ] {
        assert!(matches!(opened, Err(Error::ChannelOpenFailure(_))));
    }
    assert!(matches!(soon(ssh.tcpip_forward("127.0.0.1", 0)).await, Err(Error::RequestDenied)));
    assert!(matches!(soon(ssh.streamlocal_forward(&socket)).await, Err(Error::RequestDenied)));

    window.channel.agent_forward(true).await.unwrap();
    window.channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
    window.channel.set_env(true, "PATH", "").await.unwrap();
    window.channel.exec(true, "true").await.unwrap();
    window.start("xterm").await;
    window.until(|window| window.refusals == 6).await;
    window.press("\x1atstill here").await;
    window.sees("still here").await;
}
