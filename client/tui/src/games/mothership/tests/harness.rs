//! A match on the real rules, with its screen.

use super::*;

pub(super) type Match = TestMatch<MothershipScreen>;

impl Match {
    pub(super) fn new(choices: &[(&str, &str)], viewer: impl Into<Viewer>) -> Self {
        Self::with(start::<Mothership>(choices, 7), viewer.into())
    }

    pub(super) fn with(state: State, viewer: Viewer) -> Self {
        let mut game = Self::of(state, viewer, 6, COLOUR);
        game.log.extend(MothershipScreen::initial_log(&game.app.scene(), &[]));
        game
    }

    /// Plays a round in which the computer stands in for everyone who sent no orders.
    pub(super) fn play_round(&mut self) {
        let orders = Seat::all(self.app.view.players.len()).map(|seat| {
            let view = Mothership::view(&self.state, seat.into());
            let computer = || Mothership::computer(Level::Normal, Dice::new(1)).orders(&view);
            let sent = self.sent.take_if(|_| seat == ADA);
            view.player(seat)?.afloat.then(|| sent.unwrap_or_else(computer))
        });
        let orders: Vec<_> = orders.collect();
        let events = self.resolve(&orders);
        self.log.extend(MothershipScreen::log_lines(&self.app.scene(), &events));
    }

    pub(super) fn played_until(mut self, reached: impl Fn(&Self) -> bool) -> Self {
        while !reached(&self) {
            assert_eq!(self.app.view.finish, None, "the match ended first");
            self.play_round();
        }
        self
    }

    /// A duel just after its first sinking.
    pub(super) fn in_battle() -> Self {
        Self::new(&[], ADA).played_until(|game| !game.screen.traces.wrecks.is_empty())
    }

    pub(super) fn steer_to(&mut self, tile: Tile) {
        let from = self.screen.cursor;
        let across = if tile.x < from.x { Key::Left } else { Key::Right };
        let down = if tile.y < from.y { Key::Up } else { Key::Down };
        self.press(&vec![across; tile.x.abs_diff(from.x).into()]);
        self.press(&vec![down; tile.y.abs_diff(from.y).into()]);
    }

    pub(super) fn click_on(&mut self, text: &str) {
        let picture = self.picture();
        let found = picture.lines().zip(0..).find_map(|(line, y)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y))
        });
        self.input(Input::Click(found.unwrap_or_else(|| panic!("no {text} in\n{picture}"))));
    }

    pub(super) fn mothership(&self) -> Unit {
        self.app.view.mothership(ADA).unwrap()
    }

    pub(super) fn order_of(&self, unit: Unit) -> Order {
        self.app.view.order(self.sent.as_ref().unwrap(), unit.id)
    }

    pub(super) fn queued(&self) -> Vec<Kind> {
        let queue = self.sent.as_ref().unwrap().queue(&self.app.view);
        queue.iter().map(|build| build.kind).collect()
    }

    pub(super) fn nearest_shipyard(&self) -> Tile {
        let yards = self.app.view.resources().filter(|r| r.site == Site::Shipyard);
        yards.map(|yard| yard.at).min_by_key(|at| at.distance(self.mothership().at)).unwrap()
    }
}
