//! Match history, the replay viewer and the statistics.

use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::archive::{Answer, MatchNumber, PastMatch, Query};
use ironwake_shared::protocol::{ClientMessage, ServerMessage};
use ironwake_shared::replay::{CheckedReplay, Replay};
use ironwake_shared::round::{self, Moment, Presence, Submission};
use ironwake_shared::{Dice, Seat};

use super::all_screens::{busy_lobby, won};
use super::player::{Player, new_match};
use crate::app::{Effect, Event};
use crate::connect::Startup;
use crate::games;
use crate::input::Key::{Char, End, Enter, Esc, Home, Left, Right, Tab};
use crate::ui::{Depth, Theme};

/// A match in which every round was left to the game's fallback.
fn idle_match(game: &str, choices: &[(&str, &str)]) -> Replay {
    played_match(game, choices, None)
}

/// With a `level`, a computer plays the first seat.
fn played_match(game: &str, choices: &[(&str, &str)], level: Option<Level>) -> Replay {
    let rules = ironwake_shared::games::find(game).unwrap();
    let mut computer = level.map(|level| rules.computer(level, Dice::new(1)));
    let settings = Settings::chosen(&rules.info, choices.iter().copied()).unwrap();
    let (seats, now) = (settings.players(), Moment::default());
    let (mut record, mut runner) = new_match(game, settings, &vec![Presence::Computer; seats]);
    while runner.outcome().is_none() {
        let round = runner.round();
        for seat in Seat::all(seats) {
            let acts = seat == Seat(0) && runner.activity(seat) == round::Activity::Planning;
            let view = runner.encoded(seat.into()).view;
            let orders = computer.as_mut().filter(|_| acts).map(|it| it.orders(&view).unwrap());
            runner.handle_orders(now, seat, Submission { round, orders, ready: true });
        }
        // Only time ends a fixed tick.
        if let Some(deadline) = runner.deadline().filter(|_| runner.round() == round) {
            runner.handle_timeout(deadline);
        }
    }
    while let Some(effect) = runner.poll_effect() {
        if let round::Effect::StoreStep { step, .. } = effect {
            record.steps.push(step);
        }
    }
    let names = ["ada", "grace", "mary", "Yi Sun-sin", "Zheng He", "Artemisia"];
    let names = names[..seats].iter().map(|&name| name.into()).collect();
    Replay { record, names, outcome: runner.outcome().unwrap().clone(), ended_at: 0 }
}

fn start_with(player: &mut Player, checked: CheckedReplay) -> &mut Player {
    player.event(Event::Start(Startup::Replay(Arc::new(checked))))
}

pub(super) fn watch<'a>(player: &'a mut Player, game: &str) -> &'a mut Player {
    start_with(player, CheckedReplay::new(idle_match(game, &[])).unwrap())
}

fn page(part: Replay, more: bool) -> ServerMessage {
    let (of, you) = (MatchNumber(2), Some(Seat(0)));
    ServerMessage::Archive(Answer::Replay { of, you, part: Box::new(part), more })
}

pub(super) fn history(player: &mut Player) -> &mut Player {
    let Replay { record, names, outcome, .. } = idle_match("battleship", &[]);
    let past = |(number, you, age_secs): (_, Option<u8>, _)| PastMatch {
        number: MatchNumber(number),
        game: record.game.clone(),
        names: names.clone(),
        you: you.map(Seat),
        outcome: outcome.clone(),
        age_secs,
    };
    let matches = [(2, Some(0), 5), (1, Some(1), 7300), (0, None, 90_000)].map(past).into();
    let answer = Answer::History { matches, more: false };
    busy_lobby(player).click("Match history").receive(ServerMessage::Archive(answer))
}

#[test]
fn a_replay_is_fetched_page_by_page_from_the_history() {
    let (mut player, mut first) = (Player::new(), idle_match("battleship", &[]));
    let mut second = first.clone();
    second.record.steps = first.record.steps.split_off(10);
    history(&mut player).sees("2 hours ago").effects();
    let asks = |from| [ClientMessage::Archive(Query::Replay { of: Some(MatchNumber(2)), from })];
    assert_eq!(player.press(&[Enter, Enter]).sent(), asks(0));
    assert_eq!(player.receive(page(first, true)).sent(), asks(10));
    player.receive(page(second, false)).sees("all revealed").press(&[Tab]).sees("your view");
    player.press(&[Esc]).sees("Your matches on this server");
}

#[test]
fn a_replay_that_the_rules_refuse_is_not_shown() {
    let (mut player, mut replay) = (Player::new(), idle_match("battleship", &[]));
    replay.record.start.0.clear();
    history(&mut player).sees("Battleship").press(&[Enter]).receive(page(replay, false));
    player.sees("That replay cannot be played: its starting position is damaged.");
}

#[test]
fn a_finished_match_is_saved_and_can_be_reviewed_offline() {
    let mut player = Player::new();
    let query = ClientMessage::Archive(Query::Replay { of: None, from: 0 });
    assert!(won(&mut player).sent().contains(&query));
    let effects = player.receive(page(idle_match("battleship", &[]), false)).effects();
    assert!(matches!(effects[..], [Effect::SaveReplay(_)]));
    player.lose_link().press(&[Char('v')]).sees("all revealed").press(&[Esc]).sees("You win");
}

#[test]
fn the_viewer_plays_steps_seeks_and_exports() {
    let mut player = Player::new();
    watch(&mut player, "mothership").sees("round 1 ");
    assert_eq!(player.press(&[Char('+')]).idle_for(), Some(Duration::from_millis(400)));
    player.wait(Duration::from_millis(400)).sees("round 2 ");
    assert_eq!(player.press(&[Right, Right, Left]).sees("round 3 ").idle_for(), None);
    player.press(&[End]).sees("A draw").click("━").sees("round 1 ");
    assert!(matches!(player.press(&[Char('e')]).effects()[..], [Effect::ExportReplay(_)]));
    player.event(Event::ReplayExported(Ok("/here/it.ironwake".into()))).sees("/here/it.ironwake");
}

#[test]
fn every_game_is_shown_from_every_perspective_and_in_figures() {
    let six: &[_] = &[("players", "6"), ("fog", "true")];
    for (game, choices) in [("battleship", &[][..]), ("mothership", &[]), ("mothership", six)] {
        let mut player = Player::with(games::ALL, Theme::new(Depth::Mono, true));
        start_with(&mut player, CheckedReplay::new(idle_match(game, choices)).unwrap());
        for key in [Home, Right, Char('5'), End].into_iter().flat_map(|key| [key, Tab, Tab, Tab]) {
            assert!(player.press(&[key]).screen().is_ascii());
        }
        let figures = player.press(&[Char('s')]).sees("statistics").sees("grace").screen();
        assert!(figures.is_ascii(), "{figures}");
    }
}

#[test]
fn no_forged_start_that_passes_upsets_a_screen() {
    let (mut dice, mut shown) = (Dice::new(1), 0);
    for game in games::ALL {
        let short: &[_] = if game.info.id == "magellan" { &[("ticks", "20")] } else { &[] };
        let honest = idle_match(game.info.id, short);
        for _ in 0..60 {
            let mut replay = honest.clone();
            let at = dice.below(replay.record.start.0.len().min(70));
            replay.record.start.0[at] = [0, 1, 12, 26, 40, 99, 255][dice.below(7)];
            let Ok(checked) = CheckedReplay::new(replay) else { continue };
            let mut player = Player::with_art();
            start_with(&mut player, checked).press(&[Tab, Char('9')]).sees("'s view");
            player.press(&[Char('s')]).sees("statistics");
            shown += 1;
        }
    }
    assert!(shown > 0);
}

#[test]
fn a_long_title_gives_way_to_the_round() {
    let mut player = Player::with_art();
    let checked = CheckedReplay::new(idle_match("outfish", &[("rounds", "100")])).unwrap();
    start_with(&mut player, checked).sees("round 1/100");
    player.resize(140, 45).sees("Out Fish The Sea · round 1/100");
}

#[test]
fn a_review_shows_three_key_rounds_with_the_orders_of_hard_and_of_the_player() {
    for (game, reason) in [("battleship", "where hard picks"), ("mothership", "The lead went")] {
        let mut player = Player::with_art();
        let checked = CheckedReplay::new(played_match(game, &[], Some(Level::Easy))).unwrap();
        start_with(&mut player, checked).sees("◆");
        for number in [1, 2, 3, 1] {
            player.press(&[Char('v')]).sees(&format!("Key round {number} of 3")).sees(reason);
            player.sees("ada's view").sees("what hard would");
            player.press(&[Tab]).sees("what was ordered");
        }
        player.press(&[Right]).sees_no("Key round").sees("review");
    }
}

#[test]
fn the_other_games_offer_no_review() {
    watch(&mut Player::with_art(), "island").sees_no("review").sees_no("◆");
}
