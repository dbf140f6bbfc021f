//! The guided match, played to its end in each way that a player might.

use super::*;
use crate::games::mothership::lesson::Task;

const MOST_INPUTS: usize = 400;

impl Match {
    fn lesson() -> Self {
        let opening = Opening { dice: Dice::new(7), first: ADA };
        Self::with(Mothership::start(&Settings::lesson(&Mothership::INFO, 0), opening), ADA.into())
    }

    /// Presses the key that the screen says to.
    fn follow_direction(&mut self, (width, height): (u16, u16)) {
        let picture = self.picture_at(width, height);
        let named = picture.split("Press ").nth(1).and_then(|rest| rest.split(' ').next());
        let key = match named.unwrap_or_else(|| panic!("no direction in\n{picture}")) {
            "Tab" => Key::Tab,
            "Enter" => Key::Enter,
            "Esc" => Key::Esc,
            "Space" => Key::Char(' '),
            "Up" => Key::Up,
            "Down" => Key::Down,
            "Left" => Key::Left,
            "Right" => Key::Right,
            letter => Key::Char(letter.parse().unwrap()),
        };
        self.press(&[key]);
    }

    fn play_if_ready(&mut self) {
        if self.app.scene().activity() == Activity::Ready {
            self.play_round();
        }
    }

    /// Repeats `turn` until the match is won, and returns how often that was.
    fn win_by(&mut self, mut turn: impl FnMut(&mut Self)) -> usize {
        let mut turns = 0;
        while self.app.view.finish.is_none() {
            assert!(turns < MOST_INPUTS, "stuck at\n{}", self.picture());
            turn(self);
            self.play_if_ready();
            turns += 1;
        }
        assert_eq!(self.app.view.finish, Some(Finish::LastAfloat(ADA)));
        assert!(self.app.view.rounds_to_storm() > 0, "the storm did it");
        turns
    }

    fn task(&self) -> Option<Task> {
        Lesson::of(&self.screen, &self.app.scene())?.task
    }

    fn click_tile(&mut self, tile: Tile) {
        self.picture();
        self.input(Input::Click(self.screen.viewport.grid.place(tile).unwrap().as_position()));
    }
}

#[test]
fn doing_as_the_screen_says_wins_by_way_of_every_stage() {
    insta::assert_snapshot!("first_direction", Match::lesson().picture());
    for size in [(80, 22), (100, 24)] {
        let (mut game, mut seen) = (Match::lesson(), String::new());
        let keys = game.win_by(|game| {
            seen += &game.picture_at(size.0, size.1);
            let lesson = game.picture_at(size.0, size.1);
            assert!(
                lesson.split("Press ").nth(1).is_some_and(|rest| rest
                    .split('╰')
                    .next()
                    .unwrap()
                    .contains('.')),
                "{lesson}"
            );
            game.follow_direction(size);
        });
        assert!((1..=7).all(|stage| seen.contains(&format!("Lesson {stage} of 7"))));
        assert_eq!(game.app.view.fleet_size(ADA), 2);
        assert!(keys < 70 && game.app.view.round < 16, "{keys} keys");
    }
}

#[test]
fn a_pupil_who_strays_and_restarts_is_led_back() {
    let keys = [Key::Enter, Key::Enter, Key::Tab, Key::Esc, Key::Down, Key::Right, Key::Right];
    let keys: Vec<_> = keys.into_iter().chain("bocuas  ".chars().map(Key::Char)).collect();
    for seed in 0..8 {
        let (mut game, mut dice) = (Match::lesson(), Dice::new(seed));
        for _ in 0..dice.below(40) {
            game.follow_direction((80, 22));
            game.play_if_ready();
        }
        for _ in 0..40 {
            if game.app.view.finish.is_none() {
                game.input(Input::Key(keys[dice.below(keys.len())]));
                game.play_if_ready();
            }
        }
        if seed % 2 == 0 {
            game.reopen(game.sent.clone());
        }
        game.win_by(|game| game.follow_direction((80, 22)));
    }
}

#[test]
fn a_match_is_won_by_mouse_alone() {
    Match::lesson().win_by(|game| match game.task() {
        Some(Task::Order(unit, _, tile)) => {
            game.click_tile(unit.at);
            game.click_tile(tile);
        }
        Some(Task::Build(_, yard)) => {
            game.click_tile(yard);
            game.click_on("range 2");
        }
        None => {
            game.click_tile(Tile::new(0, 0));
            game.click_on("Ready, or not");
        }
    });
}

#[test]
fn a_match_is_won_with_arrows_enter_and_space_alone() {
    Match::lesson().win_by(|game| match game.task() {
        Some(Task::Order(unit, _, tile)) => {
            for tile in [unit.at, tile] {
                game.steer_to(tile);
                game.press(&[Key::Enter]);
            }
        }
        Some(Task::Build(_, yard)) => {
            game.steer_to(yard);
            game.press(&[Key::Enter, Key::Down, Key::Enter]);
        }
        None => _ = game.press(&[Key::Char(' ')]),
    });
}
