//! The screen as a player uses it, on matches played by the real rules.

use ironwake_shared::game::{Game, Level};
use ironwake_shared::games::outfish::{Action, Finish, Kind, Order, Resource, Rules, State};
use ironwake_shared::{Dice, Seat, Tile, Viewer};

use super::*;
use crate::games::testing::{COLOUR, PLAIN, TestMatch};
use crate::games::{GameScreen, Reaction};
use crate::input::Key::{Char, Down, Enter, Right};
use crate::input::{Input, Key};

type Match = TestMatch<OutFishScreen>;

impl Match {
    fn opening(viewer: impl Into<Viewer>) -> Self {
        Self::of(State::new(Rules::default()), viewer.into(), 2, COLOUR)
    }

    /// The west, with a boat of each kind.
    fn flotilla() -> Self {
        let mut state = State::new(Rules::default());
        for (kind, x, y) in
            [(Kind::Cargo, 10, 4), (Kind::Constructor, 10, 12), (Kind::Attack, 20, 9)]
        {
            state.launch(Side::West, kind, Tile::new(x, y));
        }
        Self::of(state, Seat(0).into(), 2, COLOUR)
    }

    fn click(&mut self, x: u8, y: u8) -> &mut Self {
        self.picture();
        self.input(Input::Click(self.screen.panes.place(Tile::new(x, y)).as_position()));
        self
    }

    fn round(&mut self) {
        let mut orders = [None, None];
        orders[self.app.view.side.unwrap().index()] = self.take_orders();
        self.resolve(&orders);
    }
}

#[test]
fn enter_alone_builds_every_kind_of_boat_and_a_wall_on_either_side() {
    for side in Side::BOTH {
        let mut game = Match::opening(side.seat());
        for _ in 0..290 {
            if game.picture().contains("Enter: ") && game.screen.advice.covers(game.screen.selected)
            {
                game.press(&[Enter]);
            }
            game.round();
        }
        let view = &game.app.view;
        assert!(
            Kind::BOATS.iter().all(|&kind| view.boats(side).any(|it| it.kind == kind)),
            "{side}"
        );
        assert!(view.walls().next().is_some() && view.stores(side).fish >= 100, "{side}");
    }
}

#[test]
fn a_wall_without_algae_is_marked_and_explained() {
    let mut game = Match::flotilla();
    game.click(16, 8).click(7, 13).click(35, 17).click(12, 3).click(13, 9).click(10, 12);
    let picture = game.picture();
    assert!(
        picture.contains("there is not enough algae") && picture.contains("W4  !"),
        "{picture}"
    );
}

#[test]
fn a_click_gives_each_boat_its_obvious_order() {
    let (mut game, tile) = (Match::flotilla(), Tile::new);
    game.click(16, 8).click(2, 15).click(35, 17).click(12, 3).click(13, 9).click(32, 8);
    let harvest = |resource, near| Order::Harvest { resource, near, depot: None };
    let expected = [
        harvest(Resource::Fish, tile(16, 8)),
        harvest(Resource::Algae, tile(2, 15)),
        Order::Ferry { post: tile(32, 16), load: 20 },
        Order::WallLine { from: tile(12, 3), to: tile(12, 9) },
        Order::AttackMove(tile(32, 8)),
    ];
    assert_eq!(Vec::from_iter(game.take_orders().unwrap().standing.into_values()), expected);
}

#[test]
fn an_action_that_cannot_work_is_explained_and_can_be_aimed_again() {
    let mut game = Match::opening(Side::West.seat());
    let give = [Char('o'), Down, Down, Down, Down, Down, Down, Enter];
    let refusal = game.press(&give).key(Enter);
    assert_eq!(refusal, Reaction::Refuse("Point at a friend that it touches.".into()));
    let actions = game.click(3, 8).take_orders().unwrap().actions;
    assert!(matches!(Vec::from_iter(actions.values())[..], [Action::Give(_)]));
}

#[test]
fn a_queue_that_is_edited_as_its_first_boat_is_launched_does_not_repeat_it() {
    let mut game = Match::opening(Side::West.seat());
    let sent = game.press(&[Char('b'), Enter]).take_orders();
    game.press(&[Down, Enter]).resolve(&[sent, None]);
    assert_eq!(game.screen.draft.queue(&game.app.view), [Kind::Excavator]);
}

#[test]
fn late_orders_yield_to_newer_ones() {
    let mut game = Match::opening(Side::West.seat());
    let late = game.press(&[Enter, Enter]).take_orders().unwrap();
    game.resolve(&[None, None]);
    game.click(10, 10).screen.restore_orders(late.clone());
    let (late, sent) = (late.standing, game.take_orders().unwrap().standing);
    assert_eq!(sent.values().next(), Some(&Order::Goto(Tile::new(10, 10))));
    assert_eq!(sent.values().nth(1), late.values().nth(1));
}

#[test]
fn no_run_of_keys_makes_orders_that_the_rules_refuse() {
    let keys = [Enter, Enter, Enter, Down, Down, Right, Key::Up, Key::Tab, Key::Esc];
    let keys = Vec::from_iter(keys.into_iter().chain("obifmge".chars().map(Char)));
    let (mut game, mut dice) = (Match::flotilla(), Dice::new(3));
    for _ in 0..150 {
        for _ in 0..12 {
            game.key(keys[dice.below(keys.len())]);
        }
        game.picture();
        game.round();
    }
}

#[test]
fn a_spectator_sees_a_whole_match_at_every_scale_and_can_order_nothing() {
    let mut game = Match::opening(Viewer::Spectator);
    let mut computers = [1, 2].map(|seed| OutFish::computer(Level::Normal, Dice::new(seed)));
    game.app.theme = PLAIN;
    while game.app.view.finish.is_none() {
        let orders = Side::BOTH.map(|side| {
            Some(computers[side.index()].orders(&OutFish::view(&game.state, side.seat().into())))
        });
        game.resolve(&orders);
        if game.app.view.round.is_multiple_of(25) {
            game.press(&[Key::Tab]).key(Char('o'));
            assert_eq!(game.press(&[Right, Enter]).take_orders(), None);
            for (width, height) in [(80, 22), (140, 43), (200, 50)] {
                assert!(game.picture_at(width, height).is_ascii());
            }
        }
    }
}

#[test]
fn every_boat_reads_without_colour() {
    let mut game = Match::flotilla();
    game.app.theme = PLAIN;
    insta::assert_snapshot!(game.picture());
}

#[test]
fn the_loser_is_told_that_it_was_their_hub_that_sank() {
    for (viewer, whose) in [(Side::East, "sank your hub"), (Side::West, "sank the other hub")] {
        let mut game = Match::opening(viewer.seat());
        game.app.view.finish = Some(Finish::LastHub(Side::West));
        let told = OutFishScreen::explain(&game.app.scene());
        assert!(told.contains(whose), "{told}");
    }
}
