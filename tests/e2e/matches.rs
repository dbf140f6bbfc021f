//! Matches from the first order to the result.

use anyhow::Result;
use ironwake_connection::session::{SessionEvent, Target};
use ironwake_shared::game::{Game, Level, Verdict};
use ironwake_shared::games::battleship::{Battleship, Orders, Phase};
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, Tile};
use ironwake_tests::{Player, TestServer};

/// Plays a match between two, and checks what each pieced together against a fresh snapshot.
async fn play_duel<G: Game>(choices: &[(&str, &str)]) -> Result<()> {
    let server = TestServer::start().await?;
    let (mut ada, mut grace) = Player::<G>::duel(&server.address, choices).await?;
    let (hers, theirs) = tokio::try_join!(ada.play_out(), grace.play_out())?;
    assert_eq!(hers, theirs);
    assert!(!hers.verdicts.iter().all(|&verdict| verdict == Verdict::Loss), "{hers:?}");

    for (name, mut player) in [("ada", ada), ("grace", grace)] {
        let code = player.until(|session| session.room().map(|room| room.code)).await?;
        let mut again = Player::<G>::new(&server.address, name, Target::Room(code))?;
        again.until_match(|state| state.status().round > 5).await?;
        assert_eq!(again.view()?, player.view()?);
    }
    Ok(())
}

#[tokio::test]
async fn a_spectator_pieces_together_what_a_latecomer_is_shown() -> Result<()> {
    let server = TestServer::start().await?;
    let (mut ada, mut grace) =
        Player::<Mothership>::duel(&server.address, &[("fog", "on")]).await?;
    let code = ada.until(|session| session.room().map(|room| room.code)).await?;
    let mut mary = Player::<Mothership>::new(&server.address, "mary", Target::Watch(code))?;
    mary.until_match(|state| state.viewer.seat().is_none()).await?;
    let (played, _, seen) = tokio::try_join!(ada.play_out(), grace.play_out(), mary.play_out())?;
    assert_eq!(played, seen);

    let mut late = Player::<Mothership>::new(&server.address, "late", Target::Watch(code))?;
    late.until_match(|_| true).await?;
    assert_eq!(late.view()?, mary.view()?);
    Ok(())
}

#[tokio::test]
async fn battleship_in_turns_and_with_every_setting_changed() -> Result<()> {
    play_duel::<Battleship>(&[]).await?;
    let rules = [("salvo", "true"), ("report", "strict"), ("touching", "false")];
    let timing = [("mode", "simultaneous"), ("clock", "off")];
    play_duel::<Battleship>(&[&rules[..], &timing].concat()).await
}

#[tokio::test]
async fn mothership_between_two() -> Result<()> {
    play_duel::<Mothership>(&[]).await
}

#[tokio::test]
async fn mothership_in_fog_between_three_people_and_a_computer() -> Result<()> {
    let server = TestServer::start().await?;
    let choices = [("players", "4"), ("fog", "true")];
    let (mut ada, code) = Player::<Mothership>::host(&server.address, "ada", &choices).await?;
    ada.request(ClientMessage::SeatComputer { seat: Seat(3), level: Some(Level::Easy) })?;
    let mut grace = Player::<Mothership>::new(&server.address, "grace", Target::Room(code))?;
    let mut mary = Player::<Mothership>::new(&server.address, "mary", Target::Room(code))?;
    let (a, g, m) = tokio::try_join!(ada.play_out(), grace.play_out(), mary.play_out())?;
    assert_eq!((&a, &a, a.verdicts.len()), (&g, &m, 4));
    Ok(())
}

#[tokio::test]
async fn strangers_meet_in_the_queue_and_play_a_rematch() -> Result<()> {
    let server = TestServer::start().await?;
    let queue =
        |name| Player::<Battleship>::new(&server.address, name, Target::Queue("battleship".into()));
    let (mut ada, mut grace) = (queue("ada")?, queue("grace")?);
    tokio::try_join!(ada.play_out(), grace.play_out())?;

    ada.request(ClientMessage::Rematch)?;
    grace.request(ClientMessage::Rematch)?;
    grace.until_match(|state| state.outcome.is_none()).await?;
    assert_eq!(grace.view()?.phase, Phase::Placing);
    grace.request(ClientMessage::Resign)?;
    ada.until_match(|state| state.outcome.is_none()).await?;
    let outcome = ada.until(|session| session.match_state()?.outcome.clone()).await?;
    assert_eq!(outcome.verdict(ada.view()?.seat.unwrap()), Some(Verdict::Win));
    Ok(())
}

#[tokio::test]
async fn an_illegal_shot_is_refused_and_costs_no_turn() -> Result<()> {
    let server = TestServer::start().await?;
    let simultaneous = [("mode", "simultaneous")];
    let (mut ada, mut grace) = Player::<Battleship>::duel(&server.address, &simultaneous).await?;
    ada.take_turn()?;
    grace.take_turn()?;
    ada.until_match(|state| state.status().round == 2).await?;

    ada.give(&Orders::Fire(vec![Tile::new(10, 0)]))?;
    while !matches!(ada.next().await?, SessionEvent::Refused(_)) {}
    assert!(ada.refusals[0].contains("A11"), "{}", ada.refusals[0]);
    assert_eq!(ada.client.session.match_state().unwrap().activity(), Activity::Planning);
    tokio::try_join!(ada.play_out(), grace.play_out())?;
    Ok(())
}
