//! Small shell programs in the first round of a real match.

use std::time::{Duration, Instant};

use ironwake_connection::link::LinkEvent;
use ironwake_connection::session::{Session, Target};
use ironwake_shared::game::{Opening, Settings, Verdict};
use ironwake_shared::protocol::{ClientMessage, Occupant, Phase, Room, Score, ServerMessage};
use ironwake_shared::round::{MatchMessage, Moment, Presence, Record, Runner};
use ironwake_shared::{Dice, Seat, games};

use crate::bot::Bot;
use crate::{Player, PlayerSpec};

const AMPLE: Duration = Duration::from_secs(60);
const PASS: &str = r#"echo '{"round":1,"orders":{}}'"#;

fn seated(script: &str) -> Player {
    let mut player = Player::new(PlayerSpec::Exec(script.to_owned()));
    begin(&mut player);
    player
}

fn begin(player: &mut Player) {
    let game = games::find("mothership").unwrap();
    let opening = Opening { dice: Dice::new(1), first: Seat(0) };
    let record = Record::new(game, Settings::new(&game.info), opening);
    let runner = Runner::new(game, &record, &[Presence::Here; 2], Moment::default()).unwrap();
    player.begin(game, &record.settings, Seat(0), Dice::new(1));
    player.see(&runner.snapshot(Seat(0).into())).unwrap();
}

/// Whether orders came, and the complaints on the way.
async fn ask(player: &mut Player, time: Duration) -> (bool, Vec<String>) {
    let mut complaints = Vec::new();
    player.ask(time);
    while player.is_asked() {
        match player.answer().await {
            Ok(_) => return (true, complaints),
            Err(error) => complaints.push(error.to_string()),
        }
    }
    (false, complaints)
}

#[tokio::test]
async fn a_refused_program_is_told_why_and_may_try_again() {
    let script = format!("echo oops; grep -q 'refused.*standard error' && {PASS}");
    let (answered, complaints) = ask(&mut seated(&script), AMPLE).await;
    assert!(
        answered && complaints.len() == 1 && complaints[0].contains("`oops`"),
        "{complaints:?}"
    );
}

#[tokio::test]
async fn a_late_answer_is_passed_over() {
    let script = format!(r#"echo '{{"round":0,"orders":{{}}}}'; {PASS}; cat >/dev/null"#);
    assert_eq!(ask(&mut seated(&script), AMPLE).await, (true, vec![]));
}

#[tokio::test]
async fn a_flood_loses_three_rounds_and_then_the_match() {
    for flood in ["yes", r#"yes '{"round":0,"orders":{}}'"#] {
        let mut player = seated(flood);
        for _ in 0..3 {
            assert!(!player.has_given_up());
            let (answered, complaints) = ask(&mut player, AMPLE).await;
            assert_eq!((answered, complaints.len()), (false, 5), "{complaints:?}");
        }
        assert!(player.has_given_up());
    }
}

#[tokio::test(start_paused = true)]
async fn a_hung_program_is_given_up_but_not_for_a_few_short_rounds() {
    for (millis, rounds) in [(30_000, 3), (300, 10)] {
        let mut player = seated("cat >/dev/null; exit");
        for _ in 0..rounds {
            assert!(!player.has_given_up());
            let late = format!("gave no answer to round 1 within {millis} ms");
            assert_eq!(ask(&mut player, Duration::from_millis(millis)).await, (false, vec![late]));
        }
        assert!(player.has_given_up());
    }
}

#[tokio::test]
async fn a_crashed_program_gets_the_start_and_the_round_again() {
    let home = tempfile::TempDir::new().unwrap();
    let mut player = seated(&format!(
        "mkdir '{}' 2>/dev/null && exit 3; read -r a; read -r b; \
         case $a$b in *start*time_ms*) {PASS};; esac",
        home.path().join("ran").display()
    ));
    let (answered, complaints) = ask(&mut player, AMPLE).await;
    assert!(answered && complaints.len() == 1, "{complaints:?}");
}

#[tokio::test]
async fn a_program_that_keeps_crashing_is_given_up_until_the_next_match() {
    let mut player = seated("exit 3");
    assert_eq!(ask(&mut player, AMPLE).await.1.len(), 4);
    assert!(player.has_given_up());
    begin(&mut player);
    assert!(!player.has_given_up());
}

#[tokio::test]
async fn a_bot_claims_an_overdue_seat_once() {
    let game = games::find("mothership").unwrap();
    let opening = Opening { dice: Dice::new(1), first: Seat(0) };
    let record = Record::new(game, Settings::new(&game.info), opening);
    let presences = [Presence::Here, Presence::Away];
    let mut runner = Runner::new(game, &record, &presences, Moment::default()).unwrap();
    let room = Room {
        proposals: Default::default(),
        code: "K7Q2MX".parse().unwrap(),
        game: record.game,
        settings: record.settings,
        public: false,
        seats: vec![Occupant::Gone { name: "ada".into() }; 2],
        you: Some(Seat(0)),
        host: None,
        phase: Phase::Playing,
        matches: 1,
        spectators: 0,
        rating_changes: Vec::new(),
        score: Score::default(),
    };
    let player = Player::new(PlayerSpec::Exec("cat >/dev/null".to_owned()));
    let mut bot = Bot::new(Target::Room(room.code), player, None, Dice::new(1));
    let mut session = Session::new(Target::Room(room.code));
    let mut claims_after = |message| {
        let event = session.handle(LinkEvent::Message(message), Instant::now()).unwrap();
        bot.handle(&mut session, event, Instant::now()).unwrap();
        let sent = std::iter::from_fn(|| session.poll_send());
        sent.filter(|it| *it == ClientMessage::Claim).count()
    };
    claims_after(ServerMessage::Room(room));
    let claims = [299, 300, 301].map(|secs| {
        runner.handle_timeout(Moment(Duration::from_secs(secs)));
        claims_after(ServerMessage::Match(MatchMessage::Snapshot(runner.snapshot(Seat(0).into()))))
    });
    assert_eq!(claims, [0, 1, 0]);
}

#[tokio::test]
async fn one_process_serves_many_matches() {
    let script =
        format!("read -r a; read -r a; case $a in *end*win*) {PASS};; esac; cat >/dev/null");
    let mut player = seated(&script);
    player.end(Verdict::Win);
    begin(&mut player);
    assert_eq!(ask(&mut player, AMPLE).await, (true, vec![]));
}
