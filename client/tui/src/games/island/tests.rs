//! The screen, over a real match.

use std::time::Duration;

use ironwake_shared::game::{Game, Opening, Settings};
use ironwake_shared::games::island::{Orders, State, SurvivorIsland};
use ironwake_shared::round::{Activity, Clock, SeatStatus, Status};
use ironwake_shared::{Dice, Seat, Tile, Viewer};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{IslandScreen, Scene, layout};
use crate::games::{GameScreen, Opponents, Reaction};
use crate::input::{Input, Key};
use crate::ui::{Depth, Log, Theme};

const AREA: Rect = Rect::new(0, 0, 80, 22);
const ADA: Viewer = Viewer::Seat(Seat(0));
const ENTER: Input = Input::Key(Key::Enter);

struct Shore {
    state: State,
    viewer: Viewer,
    playhead: Option<Duration>,
    screen: IslandScreen,
}

fn with_scene<T>(
    state: &State,
    viewer: Viewer,
    playhead: Option<Duration>,
    act: impl FnOnce(&Scene) -> T,
) -> T {
    let seat = SeatStatus { activity: Activity::Planning, held_secs: None };
    act(&Scene {
        view: &SurvivorIsland::view(state, viewer),
        viewer,
        names: &["ada".into(), "grace".into()],
        opponents: Opponents::Others,
        status: &Status { round: 1, clock: Clock::Off, seats: vec![seat; 2] },
        outcome: None,
        theme: &Theme::new(Depth::Mono, true),
        playhead,
    })
}

impl Shore {
    /// A race on map 7, past its briefing.
    fn new(choice: (&str, &str), viewer: Viewer) -> Self {
        let settings = Settings::chosen(&SurvivorIsland::INFO, [choice, ("map", "7")]).unwrap();
        let state =
            SurvivorIsland::start(&settings, Opening { dice: Dice::new(1), first: Seat(0) });
        let open = |scene: &Scene| IslandScreen::new(scene, Some(Orders::default()), Dice::new(1));
        Self { screen: with_scene(&state, viewer, None, open), state, viewer, playhead: None }
    }

    fn classic() -> Self {
        Self::new(("preset", "classic"), ADA)
    }

    fn give(&mut self, input: Input) -> Reaction<Orders> {
        self.picture();
        with_scene(&self.state, self.viewer, None, |scene| self.screen.handle(scene, &input))
    }

    fn end_turn(&mut self) {
        let Reaction::Submit { orders, ready: true } = self.give(Input::Key(Key::Char(' '))) else {
            panic!("Space ends the turn");
        };
        let report = SurvivorIsland::resolve(&mut self.state, &[Some(orders), None]);
        let events = SurvivorIsland::events(&self.state, &report, self.viewer);
        with_scene(&self.state, self.viewer, None, |scene| {
            self.screen.advance(scene, &events, true)
        });
    }

    fn picture(&mut self) -> String {
        let mut buf = Buffer::empty(AREA);
        with_scene(&self.state, self.viewer, self.playhead, |scene| {
            self.screen.draw(scene, &Log::default(), AREA, &mut buf);
        });
        let row = |row: Rect| String::from_iter(row.positions().map(|at| buf[at].symbol()));
        Vec::from_iter(AREA.rows().map(row)).join("\n")
    }
}

fn draft(raise: &[Tile], hold: &[Tile]) -> Reaction<Orders> {
    let orders = Orders { raise: raise.into(), hold: Some(hold.iter().copied().collect()) };
    Reaction::Submit { orders, ready: false }
}

const MIDDLE: Tile = Tile::new(2, 2);

#[test]
fn each_raise_is_a_draft_until_the_limit_and_can_be_undone() {
    let mut shore = Shore::classic();
    for raises in 1..=3 {
        assert_eq!(shore.give(ENTER), draft(&vec![MIDDLE; raises], &[]));
    }
    assert!(matches!(shore.give(ENTER), Reaction::Refuse(_)));
    assert_eq!(shore.give(Input::Key(Key::Backspace)), draft(&[MIDDLE; 2], &[]));
}

#[test]
fn tab_and_space_reach_every_tool_and_marks_outlast_the_turn() {
    let mut shore = Shore::classic();
    let drafts = [(); 3].map(|()| (shore.give(ENTER), shore.give(Input::Key(Key::Tab))).0);
    assert_eq!(drafts, [draft(&[MIDDLE], &[]), draft(&[MIDDLE], &[MIDDLE]), draft(&[], &[MIDDLE])]);
    shore.end_turn();
    insta::assert_snapshot!(shore.picture());
}

#[test]
fn the_mouse_raises_holds_and_lowers() {
    let mut shore = Shore::classic();
    let [panel, ..] = layout::single(AREA, 5);
    let at = layout::Grid::within(panel, 5).area(MIDDLE).as_position();
    assert_eq!(shore.give(Input::Click(at)), draft(&[MIDDLE], &[]));
    assert_eq!(shore.give(Input::RightClick(at)), draft(&[MIDDLE], &[MIDDLE]));
    assert_eq!(shore.give(Input::Scroll(at, 1)), draft(&[], &[MIDDLE]));
    let end = Position::new(66, panel.bottom() - 2);
    assert!(matches!(shore.give(Input::Click(end)), Reaction::Submit { ready: true, .. }));
}

#[test]
fn the_cells_that_were_flagged_go_under_one_by_one() {
    let mut shore = Shore::classic();
    let flags = |shore: &mut Shore| -> usize {
        shore.picture().lines().map(|line| line[..52].matches('!').count()).sum()
    };
    let flagged = flags(&mut shore);
    shore.end_turn();
    let counts = [0, 300, 600].map(|millis| {
        shore.playhead = Some(Duration::from_millis(millis));
        flags(&mut shore)
    });
    assert!(
        counts[0] == flagged && (1..flagged).contains(&counts[1]) && counts[2] == 0,
        "{counts:?}"
    );
}

#[test]
fn the_largest_island_fits_the_smallest_window() {
    insta::assert_snapshot!(Shore::new(("size", "16"), ADA).picture());
}

#[test]
fn a_spectator_sees_the_start_and_two_figures_each() {
    let mut shore = Shore::new(("preset", "bastion"), Viewer::Spectator);
    assert_eq!(shore.give(ENTER), Reaction::Ignored);
    insta::assert_snapshot!(shore.picture());
}
