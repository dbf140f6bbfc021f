use super::*;

#[tokio::test]
async fn leaving_restores_the_terminal_and_succeeds() {
    let gateway = Gateway::start().await;
    let (_client, mut window) = gateway.visit("ada").await;
    assert!(window.terminal.screen().alternate_screen());
    window.press("\x1b").await;
    window.sees("Host a friend").await;
    window.press("q").await;
    assert_eq!(window.ends().await, Some(0));
}

#[tokio::test]
async fn stopping_restores_every_terminal_and_says_why() {
    let gateway = Gateway::start().await;
    let visitors = [gateway.visit("ada").await, gateway.visit("mary").await];
    let address = gateway.address;
    let leave = async {
        for (_client, mut window) in visitors {
            assert_eq!(window.ends().await, Some(1));
            assert_eq!(window.text().trim(), "The host has gone home.");
        }
    };
    tokio::join!(gateway.running.stop("The host has gone home."), leave);
    assert!(tokio::net::TcpListener::bind(address).await.is_ok());
}

#[tokio::test]
async fn the_mouse_and_a_paste_reach_the_app() {
    let gateway = Gateway::start().await;
    let (_client, mut window) = gateway.visit("ada").await;
    window.press("t\x1b[200~ahoy é\x1b[201~\r").await;
    window.sees("ahoy é").await;
    let (_client, mut window) = gateway.visit("mary").await;
    window.sees("Leaderboard").await;
    let row = window.terminal.screen().rows(0, 80).position(|row| row.contains("Join by code"));
    window.press(&format!("\x1b[<0;8;{}M", row.unwrap() + 1)).await;
    window.until(|window| !window.terminal.screen().hide_cursor()).await;
}

#[tokio::test]
async fn the_frame_follows_the_window_up_to_a_cap() {
    let gateway = Gateway::start().await;
    let (_client, mut window) = gateway.visit("ada").await;
    window.terminal.screen_mut().set_size(100.try_into().unwrap(), 300.try_into().unwrap());
    for (columns, rows, told) in [(60, 20, "60x20"), (u32::MAX, 20, "250x20"), (30, 9999, "30x80")]
    {
        window.channel.window_change(columns, rows, 0, 0).await.unwrap();
        window.sees(told).await;
    }
    window.channel.window_change(0, 0, 0, 0).await.unwrap();
    window.sees(LOBBY).await;
}

#[tokio::test]
async fn colours_and_glyphs_follow_the_visitors_terminal() {
    let gateway = Gateway::start().await;
    for (term, variable, colours, is_ascii) in [
        ("xterm-256color", None, [true, false], false),
        ("xterm-256color", Some(("COLORTERM", "truecolor")), [false, true], false),
        ("xterm-256color", Some(("NO_COLOR", "1")), [false, false], false),
        ("xterm-256color", Some(("LANG", "C")), [true, false], true),
        ("xterm", None, [false, false], true),
    ] {
        let client = gateway.login("ada").await;
        let mut window = client.open().await;
        if let Some((name, value)) = variable {
            window.channel.set_env(true, name, value).await.unwrap();
        }
        window.start(term).await;
        window.sees(LOBBY).await;
        let output = String::from_utf8_lossy(&window.output);
        let seen = (["38;5;", "38;2;"].map(|code| output.contains(code)), output.is_ascii());
        assert_eq!(seen, (colours, is_ascii), "{term} {variable:?}");
    }
}
