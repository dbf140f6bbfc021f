//! The screen, over a real match.

use std::time::Duration;

use ironwake_shared::games::island::{Orders, SurvivorIsland};
use ironwake_shared::{Seat, Tile, Viewer};
use ratatui::layout::{Position, Rect};

use super::{IslandScreen, layout};
use crate::games::Reaction;
use crate::games::testing::{PLAIN, TestMatch, start};
use crate::input::{Input, Key};

const ADA: Viewer = Viewer::Seat(Seat(0));

type Match = TestMatch<IslandScreen>;

impl Match {
    /// A race on map 7, past its briefing.
    fn new(choice: (&str, &str), viewer: Viewer) -> Self {
        let mut game =
            Self::of(start::<SurvivorIsland>(&[choice, ("map", "7")], 1), viewer, 2, PLAIN);
        game.reopen(Some(Orders::default()));
        game
    }

    fn classic() -> Self {
        Self::new(("preset", "classic"), ADA)
    }

    fn end_turn(&mut self) {
        let Reaction::Submit { orders, ready: true } = self.key(Key::Char(' ')) else {
            panic!("Space ends the turn");
        };
        self.resolve(&[Some(orders), None]);
    }
}

fn draft(raise: &[Tile], hold: &[Tile]) -> Reaction<Orders> {
    let orders = Orders { raise: raise.into(), hold: Some(hold.iter().copied().collect()) };
    Reaction::Submit { orders, ready: false }
}

const MIDDLE: Tile = Tile::new(2, 2);

#[test]
fn each_raise_is_a_draft_until_the_limit_and_can_be_undone() {
    let mut game = Match::classic();
    for raises in 1..=3 {
        assert_eq!(game.key(Key::Enter), draft(&vec![MIDDLE; raises], &[]));
    }
    assert!(matches!(game.key(Key::Enter), Reaction::Refuse(_)));
    assert_eq!(game.key(Key::Backspace), draft(&[MIDDLE; 2], &[]));
}

#[test]
fn tab_and_space_reach_every_tool_and_marks_outlast_the_turn() {
    let mut game = Match::classic();
    let drafts = [(); 3].map(|()| (game.key(Key::Enter), game.key(Key::Tab)).0);
    assert_eq!(drafts, [draft(&[MIDDLE], &[]), draft(&[MIDDLE], &[MIDDLE]), draft(&[], &[MIDDLE])]);
    game.end_turn();
    insta::assert_snapshot!(game.picture());
}

#[test]
fn the_mouse_raises_holds_and_lowers() {
    let mut game = Match::classic();
    game.picture();
    let [panel, ..] = layout::single(Rect::new(0, 0, 80, 22), 5);
    let at = layout::grid(panel, 5).rect(MIDDLE).as_position();
    assert_eq!(game.input(Input::Click(at)), draft(&[MIDDLE], &[]));
    assert_eq!(game.input(Input::RightClick(at)), draft(&[MIDDLE], &[MIDDLE]));
    assert_eq!(game.input(Input::Scroll(at, 1)), draft(&[], &[MIDDLE]));
    let end = Position::new(66, panel.bottom() - 2);
    assert!(matches!(game.input(Input::Click(end)), Reaction::Submit { ready: true, .. }));
}

#[test]
fn the_cells_that_were_flagged_go_under_one_by_one() {
    let mut game = Match::classic();
    let flags = |game: &mut Match| -> usize {
        game.picture().lines().map(|line| line[..52].matches('!').count()).sum()
    };
    let flagged = flags(&mut game);
    game.end_turn();
    let counts = [0, 300, 600].map(|millis| {
        game.app.playhead = Some(Duration::from_millis(millis));
        flags(&mut game)
    });
    assert!(
        counts[0] == flagged && (1..flagged).contains(&counts[1]) && counts[2] == 0,
        "{counts:?}"
    );
}

#[test]
fn the_largest_island_fits_the_smallest_window() {
    insta::assert_snapshot!(Match::new(("size", "16"), ADA).picture());
}

#[test]
fn a_spectator_sees_the_start_and_two_figures_each() {
    let mut game = Match::new(("preset", "bastion"), Viewer::Spectator);
    assert_eq!(game.key(Key::Enter), Reaction::Ignored);
    insta::assert_snapshot!(game.picture());
}
