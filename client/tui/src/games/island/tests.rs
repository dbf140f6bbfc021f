//! The screen, over a real match.

use std::time::Duration;

use ironwake_shared::game::{Game, Opening, Settings};
use ironwake_shared::games::island::{Orders, State, SurvivorIsland};
use ironwake_shared::{Dice, Seat, Tile, Viewer};
use ratatui::layout::{Position, Rect};

use super::{IslandScreen, layout};
use crate::games::testing::{PLAIN, TestApp};
use crate::games::{GameScreen, Reaction};
use crate::input::{Input, Key};
use crate::ui::Log;

const AREA: Rect = Rect::new(0, 0, 80, 22);
const ADA: Viewer = Viewer::Seat(Seat(0));
const ENTER: Input = Input::Key(Key::Enter);

struct Match {
    state: State,
    app: TestApp<SurvivorIsland>,
    screen: IslandScreen,
}

impl Match {
    /// A race on map 7, past its briefing.
    fn new(choice: (&str, &str), viewer: Viewer) -> Self {
        let settings = Settings::chosen(&SurvivorIsland::INFO, [choice, ("map", "7")]).unwrap();
        let state =
            SurvivorIsland::start(&settings, Opening { dice: Dice::new(1), first: Seat(0) });
        let app = TestApp::of(&state, viewer, 2, PLAIN);
        Self {
            screen: IslandScreen::new(&app.scene(), Some(Orders::default()), Dice::new(1)),
            state,
            app,
        }
    }

    fn classic() -> Self {
        Self::new(("preset", "classic"), ADA)
    }

    fn give(&mut self, input: Input) -> Reaction<Orders> {
        self.picture();
        self.screen.handle(&self.app.scene(), &input)
    }

    fn end_turn(&mut self) {
        let Reaction::Submit { orders, ready: true } = self.give(Input::Key(Key::Char(' '))) else {
            panic!("Space ends the turn");
        };
        let report = SurvivorIsland::resolve(&mut self.state, &[Some(orders), None]);
        let events = SurvivorIsland::events(&self.state, &report, self.app.viewer);
        self.app.view = SurvivorIsland::view(&self.state, self.app.viewer);
        self.screen.advance(&self.app.scene(), &events, true);
    }

    fn picture(&mut self) -> String {
        self.app.text(&mut self.screen, &Log::default(), AREA)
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
        assert_eq!(game.give(ENTER), draft(&vec![MIDDLE; raises], &[]));
    }
    assert!(matches!(game.give(ENTER), Reaction::Refuse(_)));
    assert_eq!(game.give(Input::Key(Key::Backspace)), draft(&[MIDDLE; 2], &[]));
}

#[test]
fn tab_and_space_reach_every_tool_and_marks_outlast_the_turn() {
    let mut game = Match::classic();
    let drafts = [(); 3].map(|()| (game.give(ENTER), game.give(Input::Key(Key::Tab))).0);
    assert_eq!(drafts, [draft(&[MIDDLE], &[]), draft(&[MIDDLE], &[MIDDLE]), draft(&[], &[MIDDLE])]);
    game.end_turn();
    insta::assert_snapshot!(game.picture());
}

#[test]
fn the_mouse_raises_holds_and_lowers() {
    let mut game = Match::classic();
    let [panel, ..] = layout::single(AREA, 5);
    let at = layout::grid(panel, 5).rect(MIDDLE).as_position();
    assert_eq!(game.give(Input::Click(at)), draft(&[MIDDLE], &[]));
    assert_eq!(game.give(Input::RightClick(at)), draft(&[MIDDLE], &[MIDDLE]));
    assert_eq!(game.give(Input::Scroll(at, 1)), draft(&[], &[MIDDLE]));
    let end = Position::new(66, panel.bottom() - 2);
    assert!(matches!(game.give(Input::Click(end)), Reaction::Submit { ready: true, .. }));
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
    assert_eq!(game.give(ENTER), Reaction::Ignored);
    insta::assert_snapshot!(game.picture());
}
