use std::time::Instant;

use ironwake_connection::link::LinkEvent;
use ironwake_shared::Tile;
use ironwake_shared::game::{Game, Level, Settings};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::{ClientMessage, Name, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage};
use tempfile::TempDir;

use super::*;

/// A dialogue over a real connection, with a transcript in place of the console.
struct Player {
    dialogue: Dialogue,
    client: Client<ServerConnection>,
    transcript: Vec<String>,
    _home: TempDir,
}

impl Player {
    async fn new(request: ConnectRequest, name: &str) -> Self {
        let home = TempDir::new().unwrap();
        let profile = Profile::open_in(home.path(), Name::nearest(name), true).unwrap();
        let preferences = Preferences { nearby: false, ..Preferences::default() };
        let opened = ServerConnection::open(&request, &profile, &preferences, |_| {});
        let client = Client::new(opened.await.unwrap(), request.target);
        Self { dialogue: Dialogue::new(Dice::new(1)), client, transcript: Vec::new(), _home: home }
    }

    async fn offline(choices: &[(&str, &str)]) -> Self {
        let settings = Settings::chosen(&Battleship::INFO, choices.iter().copied()).unwrap();
        let request = ConnectRequest::play(&Battleship::INFO, settings, Level::Easy);
        let server = ServerChoice::Offline { seed: Some(1) };
        Self::new(ConnectRequest { server, ..request }, "ada").await
    }

    fn flush(&mut self) {
        self.client.flush();
        self.transcript.extend(self.dialogue.take_lines());
    }

    async fn until(&mut self, done: impl Fn(&Dialogue, &Session) -> bool) {
        while !done(&self.dialogue, &self.client.session) {
            let event = timeout(Duration::from_secs(60), self.client.next()).await.unwrap();
            self.dialogue.handle(&mut self.client.session, event).unwrap();
            self.flush();
        }
    }

    /// The next prompt, unless the match ends first.
    async fn prompt(&mut self) -> Option<&'static str> {
        self.until(|dialogue, session| dialogue.prompt(session).is_some() || dialogue.is_over())
            .await;
        self.dialogue.prompt(&self.client.session)
    }

    /// Answers the next prompt, and returns what is said at once.
    async fn answer(&mut self, line: &str) -> String {
        self.prompt().await;
        let before = self.transcript.len();
        self.dialogue.read(&mut self.client.session, line);
        self.flush();
        self.transcript[before..].join("\n")
    }
}

#[tokio::test]
async fn every_variant_is_played_to_a_result() {
    for choices in [
        &[][..],
        &[("salvo", "true"), ("report", "named")],
        &[("mode", "simultaneous"), ("salvo", "true"), ("touching", "false")],
    ] {
        let mut ada = Player::offline(choices).await;
        assert_eq!(ada.prompt().await, Some("place> "));
        assert!(ada.transcript[0].starts_with("Battleship: ada against "));
        ada.answer("random").await;
        let mut cells = Tile::grid(10, 10).map(|tile| tile.to_string());
        while let Some(prompt) = ada.prompt().await {
            let salvo = ada.transcript.last().unwrap().strip_prefix("Your salvo has ");
            let due = salvo.map_or(1, |rest| rest[..1].parse().unwrap());
            let line = cells.by_ref().take(due).collect::<Vec<_>>().join(" ");
            assert_eq!((prompt, ada.answer(&line).await), ("fire> ", String::new()));
        }
        let said = |part: &str| ada.transcript.iter().any(|line| line.contains(part));
        assert!(said("You fire at A1: ") && said(" fires at ") && said(": sunk "));
        let last = ada.transcript.last().unwrap();
        assert!(["You win", "You lose", "Draw"].iter().any(|start| last.starts_with(start)));
    }
}

#[tokio::test]
async fn bad_input_gets_its_reason_and_changes_nothing() {
    let mut ada = Player::offline(&[]).await;
    assert!(ada.answer("A9 across").await.contains("does not fit"));
    assert_eq!(ada.answer("a1 across").await, "Place your Battleship (4 cells).");
    assert!(ada.answer("A2 down").await.contains("overlaps the Carrier"));
    assert!(ada.answer("BOARD").await.contains("\nA  S  S  S  S  S  .  .  .  .  .\nB  ."));
    for line in ["B1 across", "undo", "J1 across", "C1 across", "D1 across", "E1 down", "H4"] {
        ada.answer(line).await;
    }
    assert_eq!(ada.answer("h 4").await, "You have already fired at H4.");
    assert!(ada.answer("K1").await.contains("off the grid"));
    assert!(ada.answer("A1 A2").await.contains("1 shot this round"));
    assert!(ada.answer("help").await.contains("resign"));
    ada.answer("resign").await;
    assert_eq!(ada.prompt().await, None);
    assert_eq!(ada.transcript.last().unwrap(), "You lose: you resigned.");
}

#[tokio::test]
async fn a_friend_joins_by_the_invite_and_gets_the_result_from_a_host_that_leaves() {
    let server = ServerChoice::Hosted {
        listen: Some("127.0.0.1:0".parse().unwrap()),
        ssh: None,
        advertise: Some("localhost".parse().unwrap()),
        internet: Default::default(),
    };
    let request = ConnectRequest::host(&Battleship::INFO, Settings::new(&Battleship::INFO));
    let mut ada = Player::new(ConnectRequest { server, ..request }, "ada").await;
    ada.until(|_, session| session.room().is_some()).await;
    let port = ada.client.transport.listening().unwrap().port();
    assert!(ada.transcript[0].starts_with(&format!("Invite: localhost:{port}/")));

    let mut bob =
        Player::new(ConnectRequest::join(ada.transcript[0].parse().unwrap()), "bob").await;
    assert_eq!(bob.prompt().await, Some("place> "));
    ada.answer("resign").await;
    assert_eq!(ada.prompt().await, None);
    let host = async {
        wait_for_friends(&mut ada.client).await;
        ada.client.transport.close().await;
    };
    let friend = async {
        bob.until(|dialogue, _| dialogue.is_over()).await;
        bob.client.transport.close().await;
        bob.transcript
    };
    let ((), transcript) = tokio::join!(host, friend);
    assert_eq!(transcript.last().unwrap(), "You win: ada resigned.");
}

#[tokio::test]
async fn a_claim_is_offered_out_of_turn_and_piped_lines_wait_for_theirs() {
    let mut ada = Player::offline(&[]).await;
    assert_eq!(ada.answer("claim").await, "Nobody has been away for 5 minutes.");
    let (dialogue, session, planning) =
        (&mut ada.dialogue, &mut ada.client.session, Activity::Planning);
    let tell = |dialogue: &mut Dialogue, session: &mut Session, activity, held_secs| {
        let mut status = session.match_state().unwrap().status().clone();
        (status.seats[0].activity, status.seats[1].held_secs) = (activity, held_secs);
        let message = LinkEvent::Message(ServerMessage::Match(MatchMessage::Status(status)));
        let event = session.handle(message, Instant::now()).unwrap();
        dialogue.handle(session, event).unwrap();
        dialogue.take_lines().join("\n")
    };
    assert!(
        tell(dialogue, session, Activity::Waiting, Some(0)).contains("Type claim to take the win")
    );
    assert_eq!(dialogue.prompt(session), Some("waiting> "));

    dialogue.is_piped = true;
    dialogue.read(session, "a1 across");
    assert!(tell(dialogue, session, planning, None).ends_with("Place your Battleship (4 cells)."));

    tell(dialogue, session, Activity::Waiting, Some(0));
    dialogue.read(session, "Claim.");
    assert_eq!(session.poll_send(), Some(ClientMessage::Claim));
}

#[tokio::test]
async fn say_talks_without_using_the_turn() {
    let mut player = Player::offline(&[]).await;
    let prompt = player.prompt().await;
    player.answer("Say Good \x1bluck!").await;
    player.until(|_, session| !session.chat().is_empty()).await;
    assert_eq!(player.transcript.last().unwrap(), "[chat] ada: Good luck!");
    assert_eq!(player.dialogue.prompt(&player.client.session), prompt);
}

#[tokio::test]
async fn a_shot_that_was_begun_in_an_earlier_round_is_late_unless_it_is_piped() {
    for is_piped in [false, true] {
        let mut ada = Player::offline(&[("mode", "simultaneous")]).await;
        ada.dialogue.is_piped = is_piped;
        ada.answer("random").await;
        ada.prompt().await;
        // The round is played without the player's line, as when its clock runs out.
        let orders = ironwake_shared::games::battleship::Orders::Fire(vec![Tile::new(0, 0)]);
        ada.client.session.submit(Some(ironwake_shared::Payload::encode(&orders)), true);
        ada.flush();
        assert_eq!(ada.answer("H4").await.contains("too late"), !is_piped);
    }
}
