//! Playing alone: the form, the score, the best score and restarting.

use ironwake_shared::game::Settings;
use ironwake_shared::games::find;
use ironwake_shared::protocol::{ClientMessage, Room};

use super::player::{INVITE, Player, TestMatch, room};
use crate::app::Effect;
use crate::input::Key::{Backspace, Char, Down, Enter, Left, Right};

fn on_map(number: Option<u32>) -> Settings {
    let game = &find("island").unwrap().info;
    Settings::solo(game).on_map(game, number)
}

/// The room's match number `matches`, on map 7.
fn test_match(matches: u32) -> TestMatch {
    TestMatch::new(Room { settings: on_map(Some(7)), matches, ..room("island", &["ada"]) })
}

#[test]
fn the_form_starts_solo_takes_a_typed_map_and_shows_only_what_applies() {
    let mut player = Player::with_art();
    player.click("Play the computer").press(&[Right, Right]).sees("Play solo").sees("classic");
    assert!(["Size", "Clock", "Players"].iter().all(|row| !player.screen().contains(row)));
    player.press(&[Down; 4]).press(&[Char('4'), Char('2'), Char('9'), Backspace]).sees("‹ 42 ›");
    player.press(&[Enter]).welcome("sea.example");
    let asked = |it: &ClientMessage| matches!(it, ClientMessage::CreateRoom { settings, .. } if *settings == on_map(Some(42)));
    assert!(player.sent().iter().any(asked));
}

#[test]
fn a_rival_makes_it_a_race_and_custom_opens_every_number() {
    let mut player = Player::with_art();
    player.click("Play the computer").press(&[Right, Right, Down, Right]).sees("bastion");
    player.press(&[Down, Right]).sees("custom").sees("Needed").sees("Start the match");
}

#[test]
fn a_game_for_one_or_many_offers_every_number_of_rivals() {
    let mut player = Player::with_art();
    player.click("Play the computer").press(&[Left]).sees("Magellan").sees("‹ normal ›");
    player.press(&[Down, Left, Left]).sees("Play solo").sees_no("Players");
    player.press(&[Right, Down, Right]).sees("Players").sees("‹ 3 ›");
    player.press(&[Left, Left]).sees("‹ 16 ›").sees("Start the match");
}

#[test]
fn a_score_is_celebrated_and_kept_only_if_it_is_the_best() {
    let (mut player, mut first, mut second) = (Player::with_art(), test_match(1), test_match(2));
    first.show(player.join(INVITE)).sees("Your best (classic, seep): none yet");
    let points = first.play(40).runner.outcome().unwrap().solo_points().unwrap();
    first.show(&mut player).sees(&format!("Score {points}")).sees("New best!");
    let kept = |effect: &Effect| match effect {
        Effect::SaveBestScores(bests) => bests.get("island", "classic, seep"),
        _ => None,
    };
    assert_eq!(player.effects().iter().find_map(kept), Some(points));

    second.show(&mut player).sees(&format!("best {points}"));
    second.play(40).show(&mut player).sees(&format!("Your best is {points}."));
    assert_eq!(player.effects().iter().find_map(kept), None);
}

/// Ten ticks of Magellan, whose mazes have no numbers.
fn magellan_match() -> TestMatch {
    let game = &find("magellan").unwrap().info;
    let settings = Settings::chosen(game, [("players", "1"), ("ticks", "10")]).unwrap();
    TestMatch::new(Room { settings, ..room("magellan", &["ada"]) })
}

#[test]
fn a_map_that_has_no_number_is_not_offered_again() {
    let (mut player, mut test_match) = (Player::with_art(), magellan_match());
    test_match.show(player.join(INVITE)).press(&[Char('r')]).sees("Restart on a new map");
    player.sees_no("this map");
    test_match.play(10).show(player.click("Play on")).sees("Press r to play on a new map.");
}

#[test]
fn the_result_leaves_the_true_maze_in_sight() {
    let (mut player, mut test_match) = (Player::with_art(), magellan_match());
    test_match.play(10).show(player.join(INVITE));
    for (width, height) in [(80, 24), (140, 45)] {
        player.resize(width, height).sees("Time ran out.").sees("The maze as it really was");
    }
}

#[test]
fn a_restart_asks_first_unless_the_game_is_over() {
    let (mut player, mut test_match) = (Player::with_art(), test_match(1));
    test_match.show(player.join(INVITE)).sent();
    player.press(&[Char('r')]).click("Restart on this map");
    assert_eq!(player.sent(), [ClientMessage::Restart(on_map(Some(7)))]);

    test_match.play(40).show(&mut player).sent();
    assert_eq!(player.press(&[Char('n')]).sent(), [ClientMessage::Restart(on_map(None))]);
}

#[test]
fn playing_on_needs_a_mark_and_ends_the_turn_without_a_further_key() {
    let (mut player, test_match) = (Player::with_art(), test_match(1));
    test_match.show(player.join(INVITE)).press(&[Enter, Char('p')]).sees("Mark a cell");
    let ends_turn = |it: &ClientMessage| matches!(it, ClientMessage::Orders(it) if it.ready);
    assert!(!player.press(&[Char('h')]).sent().iter().any(ends_turn));
    assert!(player.press(&[Char('p')]).sent().iter().any(ends_turn));
}

#[test]
fn a_result_gives_par_and_leads_on_to_bastion() {
    let (mut player, mut test_match) = (Player::with_art(), test_match(1));
    test_match.play(40).show(player.join(INVITE)).sees("Par is ").sees("b for bastion");
    let is_bastion = |it: &ClientMessage| matches!(it, ClientMessage::Restart(it) if it.word("preset") == "bastion");
    assert!(player.press(&[Char('b')]).sent().iter().any(is_bastion));
}
