//! One match between `hard` players, and what is measured of it.

use ironwake_shared::game::{Game, Level, Verdict};
use ironwake_shared::games::mothership::{Build, Event, Kind, Mothership, State, View};
use ironwake_shared::{Dice, Seat, Tile, Viewer};

use crate::common::series::ask_all;

#[derive(Default)]
pub(crate) struct Story {
    /// The columns and rows from the middle to each start.
    pub(crate) starts: Vec<(i16, i16)>,
    pub(crate) winner: Option<usize>,
    pub(crate) rounds: u16,
    pub(crate) first_shot: Option<u16>,
    /// Whether the last Mothership to sink had outlived that round's shots.
    pub(crate) ended_by_storm: bool,
    /// Of each player who began round 30 afloat, or the last round if that was sooner.
    pub(crate) credits: Vec<u32>,
    /// Who alone had the most Islands after round 10.
    pub(crate) leader: Option<usize>,
    pub(crate) built: Vec<Kind>,
}

impl Story {
    /// Plays from `state`, with the first build of each seat in `openings` fixed.
    pub(crate) fn play(mut state: State, openings: &[Kind], dice: &mut Dice) -> Self {
        let (mut story, mut view) = (Self::default(), Mothership::view(&state, Viewer::Spectator));
        let seats = Vec::from_iter(Seat::all(view.players.len()));
        let offset = |at: u8, middle: u8| i16::from(at) - i16::from(middle);
        let Tile { x, y } = view.board.centre();
        story.starts =
            view.players.iter().map(|it| (offset(it.start.x, x), offset(it.start.y, y))).collect();
        let hire = |_| Mothership::computer(Level::Hard, Dice::new(dice.seed()));
        let mut computers = Vec::from_iter(seats.iter().map(hire));
        while view.finish.is_none() {
            if view.round <= 30 {
                story.credits =
                    view.players.iter().filter(|it| it.afloat).map(|it| it.credits).collect();
            }
            let orders = ask_all::<Mothership>(&state, seats.len(), |seat, view| {
                let mut orders = computers[seat].orders(view);
                if let Some(&kind) = openings.get(seat).filter(|_| view.round == 1) {
                    orders.queue = Some(only(view, kind));
                }
                orders
            });
            let report = Mothership::resolve(&mut state, &orders);
            story.rounds = view.round;
            story.note(&Mothership::events(&state, &report, Viewer::Spectator));
            view = Mothership::view(&state, Viewer::Spectator);
            if story.rounds == 10 {
                let leads =
                    |&a: &Seat| seats.iter().all(|&b| a == b || view.islands(a) > view.islands(b));
                story.leader = seats.iter().position(leads);
            }
        }
        story.winner = Mothership::verdicts(&state)
            .and_then(|it| it.iter().position(|&it| it == Verdict::Win));
        story
    }

    fn note(&mut self, events: &[Event]) {
        self.ended_by_storm = false;
        for event in events {
            match *event {
                Event::Shot { .. } => _ = self.first_shot.get_or_insert(self.rounds),
                Event::Built { unit } => self.built.push(unit.kind),
                Event::Storm { unit, damage } if unit.kind == Kind::Mothership => {
                    self.ended_by_storm |= unit.hp <= 0 && unit.hp + i16::from(damage) > 0;
                }
                _ => {}
            }
        }
    }
}

fn only(view: &View, kind: Kind) -> Vec<Build> {
    let able =
        view.builders().filter(|&(.., means)| view.rules.units[kind].built_by == Some(means));
    able.map(|(builder, ..)| Build { builder, kind }).take(1).collect()
}
