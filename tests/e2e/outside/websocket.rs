//! The example contest bot, on an ordinary Python WebSocket library.

use anyhow::Result;
use ironwake_tests::{Process, WsClient};

use crate::websocket::Contest;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/bots/magellan_websocket.py");

#[tokio::test]
#[ignore = "needs Python with websocket-client"]
async fn two_copies_play_two_games_in_the_arena() -> Result<()> {
    let contest = Contest::open(&["--arena", "magellan,ticks=20"], "").await?;
    let (url, home) = (format!("ws://{}/echo", contest.gateway_address), contest.team.path());
    let tokens = [("abc", contest.register("abc").await?), ("Zoë", contest.register("Zoë").await?)];
    let mut spectator = WsClient::connect(contest.gateway_address, None).await?;
    let start = |(name, token): &(&str, String)| {
        Process::start("python3", home, &[EXAMPLE, &url, token, name, "--games", "2"])
    };
    let bots: Vec<_> = tokens.iter().map(start).collect::<Result<_>>()?;
    let play = async {
        for mut bot in bots {
            let printed = bot.output().await?;
            assert!(printed.contains("Game 2: "), "{printed}");
        }
        anyhow::Ok(())
    };
    let watch = async {
        for (name, _) in &tokens {
            spectator.until_player(name, |it| it.dest.is_some() && !it.shots.is_empty()).await?;
        }
        Ok(())
    };
    tokio::try_join!(play, watch).map(drop)
}
