//! A server's store, as a crash left it.

use std::fs;

use anyhow::{Context, Result};
use ironwake_shared::game::{EncodedView, Ending, Game, Level, Replica, Verdict};
use ironwake_shared::games::battleship::{self, Placement};
use ironwake_shared::games::mothership;
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::protocol::{
    ClientMessage, Code, Occupant, Period, Phase, Referral, Room, ServerMessage, Welcome,
};
use ironwake_shared::replay::{CheckedReplay, Replay};
use ironwake_shared::round::{Activity, Clock, MatchMessage, Snapshot, Submission};
use ironwake_shared::{Dice, Payload, Seat, Tile, Viewer, games};
use ironwake_tests::Peer;
use tokio::net::TcpStream;

use super::{Restored, fixture};

/// Sends a message, and waits for the first that fits the pattern.
macro_rules! ask {
    ($peer:expr, $question:expr, $variant:ident) => {{
        $peer.send(&[$question]).await?;
        $peer.until(|it| if let ServerMessage::$variant(it) = it { Some(it) } else { None }).await?
    }};
}

impl Restored {
    async fn log_in(&self, name: &str) -> Result<(Peer, Welcome)> {
        Peer::log_in_with(TcpStream::connect(&self.address).await?, name, None).await
    }
}

/// The room in which ada and grace are playing `game`.
fn duel(welcome: &Welcome, game: &str) -> Result<Code> {
    let mut playing = welcome.seated.iter().filter(|it| it.phase == Phase::Playing);
    let room = playing.find(|it| &*it.game == game && !it.settings.is_open());
    Ok(room.with_context(|| format!("no match of {game} in {welcome:?}"))?.code)
}

/// What version 1 sent as a snapshot.
#[derive(serde::Deserialize)]
struct Seen {
    _viewer: Viewer,
    encoded: EncodedView,
    round: u32,
    clock: SeenClock,
    _seats: Vec<(Activity, Option<u32>)>,
    submitted: Option<Submission>,
}

#[derive(serde::Deserialize)]
enum SeenClock {
    Off,
    Running(#[expect(dead_code)] u32),
    Paused(u32),
}

/// Views are not stored, so a game whose rules have changed encodes them differently now.
fn assert_same_view(game: &str, before: &EncodedView, now: &EncodedView) -> Result<()> {
    match game {
        "battleship" => return assert_same_battleship(before, now),
        "mothership" => {
            type Start = (Option<Seat>, u16, mothership::Board);
            type Numbers =
                (mothership::ByKind<mothership::Class>, u32, [u8; 3], u16, [u8; 2], Option<u8>);
            type Rest = (
                Vec<mothership::Player>,
                mothership::Sea,
                Vec<mothership::Build>,
                Option<mothership::Finish>,
                bool,
            );
            let (start, numbers, rest): (Start, Numbers, Rest) = before.view.decode()?;
            let view: mothership::View = now.view.decode()?;
            assert_eq!(((view.seat, view.round, view.board), view.rules.units), (start, numbers.0));
            assert_eq!(
                (view.players, view.sea, view.queue, view.finish, view.lesson.is_some()),
                rest
            );
            assert_eq!(now.events, before.events);
        }
        "outfish" | "magellan" => {
            // The rules have gained a first flag. In Out Fish, the side and the round precede them.
            let mut view = before.view.0.clone();
            view.insert(if game == "outfish" { 3 } else { 0 }, false.into());
            assert_eq!((&now.view.0, &now.events), (&view, &before.events), "{game}");
        }
        _ => assert_eq!(now, before, "{game}"),
    }
    Ok(())
}

fn assert_same_battleship(before: &EncodedView, now: &EncodedView) -> Result<()> {
    #[derive(serde::Deserialize)]
    enum Impact {
        Miss,
        Hit(#[expect(dead_code)] Option<u8>),
        Sunk(#[expect(dead_code)] (u8, Option<Placement>)),
    }
    type Fleets = [Option<[Placement; 5]>; 2];
    type Old = (battleship::Phase, [u8; 4], [Option<Seat>; 2], Fleets, Vec<(Seat, Tile, Impact)>);
    let (phase, _, seats, fleets, shots): Old = before.view.decode()?;
    let now: battleship::View = now.view.decode()?;
    assert_eq!((now.phase, [now.seat, now.turn]), (phase, seats));
    let placed = now.fleets.each_ref().map(|it| it.as_ref().map(battleship::Orders::from));
    assert_eq!(placed, fleets.map(|it| it.map(|it| battleship::Orders::Place(it.into()))));
    let fired = now.shots.iter().map(|it| (it.by, it.at, it.result.word() == "miss"));
    assert!(fired.eq(shots.iter().map(|(by, at, it)| (*by, *at, matches!(it, Impact::Miss)))));
    Ok(())
}

#[tokio::test]
async fn a_match_of_each_game_is_where_it_was_and_goes_on() -> Result<()> {
    check_matches(Restored::start().await?).await?;
    check_matches(Restored::from_backup().await?).await
}

async fn check_matches(server: Restored) -> Result<()> {
    let (mut ada, welcome) = server.log_in("ada").await?;
    let (mut grace, _) = server.log_in("grace").await?;
    for game in ["battleship", "mothership", "island", "outfish", "magellan"] {
        let seen = fs::read(fixture(&format!("store/v1/seen/{game}.bin")))?;
        let (before, code) = (Payload::take::<Seen>(&mut &*seen)?, duel(&welcome, game)?);
        let (round, now) = (before.round, ada.join(code).await?);
        assert_eq!(now.status.round, round, "{game}");
        assert_same_view(game, &before.encoded, &now.encoded)?;
        assert_eq!(now.submitted, Some(before.submitted.context("no orders were pending")?));
        // Ticks do not pause for grace, so Magellan has no reading to compare.
        if game != "magellan" {
            let SeenClock::Paused(left_ms) = before.clock else { panic!("{game} was not paused") };
            assert_eq!(now.status.clock, Clock::Paused { left_ms }, "{game}");
            let view = grace.join(code).await?.encoded.view;
            let orders = games::find(game)?.computer(Level::Easy, Dice::new(1)).orders(&view)?;
            let submission = Submission { round, orders: Some(orders), ready: true };
            grace.send(&[ClientMessage::Orders(submission)]).await?;
        }
        let next_round = ada.until(|message| match message {
            ServerMessage::Match(MatchMessage::Update(update)) => Some(update.status.round),
            _ => None,
        });
        assert_eq!(next_round.await?, round + 1, "{game}");
        assert_eq!(ada.join(code).await?.played, round, "{game}");
    }
    Ok(())
}

#[tokio::test]
async fn each_match_with_rounds_is_played_to_its_end() -> Result<()> {
    let server = Restored::start().await?;
    let ((ada, welcome), (grace, _)) = (server.log_in("ada").await?, server.log_in("grace").await?);
    let mut peers = [ada, grace];
    play_to_the_end::<games::battleship::Battleship>(&mut peers, &welcome).await?;
    play_to_the_end::<mothership::Mothership>(&mut peers, &welcome).await?;
    play_to_the_end::<games::island::SurvivorIsland>(&mut peers, &welcome).await?;
    play_to_the_end::<games::outfish::OutFish>(&mut peers, &welcome).await
}

async fn play_to_the_end<G: Game>([ada, grace]: &mut [Peer; 2], welcome: &Welcome) -> Result<()> {
    let code = duel(welcome, G::INFO.id)?;
    let play = async |peer: &mut Peer, level| {
        let Snapshot { viewer, mut status, encoded, .. } = peer.join(code).await?;
        let (mut view, mut computer) = (encoded.view.decode()?, G::computer(level, Dice::new(1)));
        loop {
            if viewer.seat().is_some_and(|seat| status.activity(seat) == Activity::Planning) {
                let orders = Some(Payload::encode(&computer.orders(&view)));
                let submission = Submission { round: status.round, orders, ready: true };
                peer.send(&[ClientMessage::Orders(submission)]).await?;
            }
            let update = peer.until(|message| match message {
                ServerMessage::Match(MatchMessage::Update(update)) => Some(update),
                _ => None,
            });
            let update = update.await?;
            view.apply(update.change.delta.decode()?)?;
            status = update.status;
            if let Some(outcome) = update.outcome {
                return anyhow::Ok(outcome.ending);
            }
        }
    };
    let endings = tokio::try_join!(play(ada, Level::Normal), play(grace, Level::Easy))?;
    assert_eq!(endings, (Ending::Played, Ending::Played), "{}", G::INFO.id);
    Ok(())
}

#[tokio::test]
async fn rooms_keep_their_seats_settings_ratings_and_scores() -> Result<()> {
    check_rooms(Restored::start().await?).await?;
    check_rooms(Restored::from_backup().await?).await
}

async fn check_rooms(server: Restored) -> Result<()> {
    let (mut ada, welcome) = server.log_in("ada").await?;
    let names = |room: &Room| Vec::from_iter(room.seats.iter().filter_map(Occupant::label));

    let waiting = welcome.seated.iter().find(|it| it.phase == Phase::Waiting).context("gone")?;
    let room = ask!(ada, ClientMessage::JoinRoom(waiting.code), Room);
    assert_eq!((&*room.game, room.public, room.host), ("mothership", true, Some(Seat(0))));
    assert!(room.settings.flag("fog"));
    let others = &room.seats[1..];
    assert!(matches!(others, [Occupant::Computer { level: Level::Hard, .. }, Occupant::Empty]));

    let arena = welcome.arena.as_ref().context("there is no arena")?.code;
    let room = ask!(ada, ClientMessage::JoinRoom(arena), Room);
    assert_eq!((room.matches, room.phase), (2, Phase::Playing));
    assert_eq!(names(&room), ["ada", "grace", "mary"].map(Into::into));
    assert!(matches!(room.seats[2], Occupant::Gone { .. }));

    let (mut mary, hers) = server.log_in("mary").await?;
    let room = ask!(mary, ClientMessage::JoinRoom(hers.seated[0].code), Room);
    assert_eq!((room.phase, &room.score.wins[..]), (Phase::Finished, &[1, 0][..]));
    assert!(matches!(room.seats[0], Occupant::Player { rematch: true, .. }));

    // A match that was rated before the crash is rated after it.
    ada.join(duel(&welcome, "mothership")?).await?;
    ada.send(&[ClientMessage::Resign]).await?;
    let change = ada.until(|message| match message {
        ServerMessage::Room(room) => room.rating_changes.get(room.you?.index())?.change(),
        _ => None,
    });
    assert!(change.await? < 0);
    Ok(())
}

#[tokio::test]
async fn ratings_points_history_and_replays_are_whole() -> Result<()> {
    check_records(Restored::start().await?).await?;
    check_records(Restored::from_backup().await?).await
}

async fn check_records(server: Restored) -> Result<()> {
    let (mut ada, _) = server.log_in("ada").await?;

    let question = ClientMessage::Leaderboard { game: "battleship".into(), page: 0 };
    let rows = ask!(ada, question, Leaderboard).rows;
    let rated = rows.iter().map(|it| (&*it.name, it.rating.points, it.matches, it.wins));
    assert_eq!(Vec::from_iter(rated), [("grace", 1662, 1, 1), ("ada", 1338, 1, 0)]);

    let (game, period) = ("magellan".into(), Period::AllTime);
    let rows = ask!(ada, ClientMessage::Standings { game, period, page: 0 }, Standings).rows;
    let scored = rows.iter().map(|it| (&*it.name, it.points, it.games, it.wins));
    assert_eq!(Vec::from_iter(scored), [("ada", 120, 1, 1), ("grace", 40, 1, 0)]);

    let history = ask!(ada, ClientMessage::Archive(Query::History { before: None }), Archive);
    let Answer::History { matches, more: false } = history else { panic!("{history:?}") };
    assert_eq!(Vec::from_iter(matches.iter().map(|it| &*it.game)), ["magellan", "battleship"]);
    for past in matches {
        let query = Query::Replay { of: Some(past.number), from: 0 };
        let answer = ask!(ada, ClientMessage::Archive(query), Archive);
        let Answer::Replay { part, more: false, .. } = answer else { panic!("{answer:?}") };
        // These two replay files were exported from this store.
        let exported = fs::read(fixture(&format!("replay/v1/{}.ironwake", past.game)))?;
        assert_eq!(*part, Replay::from_bytes(&exported)?);
        assert_eq!(CheckedReplay::new(*part)?.replay().outcome, past.outcome);
        assert!(past.outcome.verdicts.contains(&Verdict::Win));
    }
    Ok(())
}

#[tokio::test]
async fn a_gateway_with_the_old_credential_is_believed() -> Result<()> {
    let server = Restored::start().await?;
    let credential = fs::read_to_string(fixture("store/v1/data/gateway.credential"))?.parse()?;
    let referral = Referral { credential, visitor: [192, 0, 2, 1].into() };
    let stream = TcpStream::connect(&server.address).await?;
    assert_eq!(&*Peer::log_in_with(stream, "ada", Some(referral)).await?.1.name, "ada");
    Ok(())
}

#[tokio::test]
async fn version_2_keeps_its_bans() -> Result<()> {
    let refusal = Restored::from_backup().await?.log_in("mallory").await.err();
    assert!(format!("{refusal:?}").contains("banned"), "{refusal:?}");
    Ok(())
}

#[tokio::test]
async fn version_2_plays_on_from_its_shared_rows_its_journal_and_its_tail() -> Result<()> {
    let home = crate::Home::new()?;
    super::copy(&fixture("store/v2/crashed"), &home.path().join("server"))?;
    let server = Restored::within(home).await?;
    let ((mut ada, welcome), (grace, _)) =
        (server.log_in("ada").await?, server.log_in("grace").await?);
    assert_eq!(ada.join(duel(&welcome, "battleship")?).await?.status.round, 25);
    play_to_the_end::<battleship::Battleship>(&mut [ada, grace], &welcome).await
}

/// A server that was started on the fixture itself would have emptied its journal.
#[test]
fn the_fixture_has_steps_in_its_tables_and_in_its_journal() -> Result<()> {
    let data = tempfile::TempDir::new()?;
    super::copy(&fixture("store/v1/data"), data.path())?;
    let db = rusqlite::Connection::open(data.path().join("ironwake.db"))?;
    for table in ["steps", "orders", "journal", "clocks"] {
        let rows: u32 =
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?;
        assert!(rows > 0, "{table}");
    }
    Ok(())
}
