//! A match on the real rules, with its screen.

use super::*;

pub(super) struct Match {
    pub(super) state: State,
    pub(super) app: TestApp<Mothership>,
    pub(super) screen: MothershipScreen,
    pub(super) log: Log,
    /// The latest orders that the screen submitted.
    pub(super) sent: Option<Orders>,
}

impl Match {
    pub(super) fn new(choices: &[(&str, &str)], viewer: impl Into<Viewer>) -> Self {
        Self::with(&Settings::chosen(&Mothership::INFO, choices.iter().copied()).unwrap(), viewer)
    }

    pub(super) fn with(settings: &Settings, viewer: impl Into<Viewer>) -> Self {
        let state = Mothership::start(settings, Opening { dice: Dice::new(7), first: ADA });
        let app = TestApp::of(&state, viewer.into(), 6, COLOUR);
        let screen = MothershipScreen::new(&app.scene(), None, Dice::new(0));
        let mut log = Log::default();
        log.extend(MothershipScreen::initial_log(&app.scene(), &[]));
        Self { state, app, screen, log, sent: None }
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
        let report = Mothership::resolve(&mut self.state, &orders);
        let events = Mothership::events(&self.state, &report, self.app.viewer);
        self.app.view = Mothership::view(&self.state, self.app.viewer);
        self.app.status.seats[0].activity = Activity::Planning;
        self.screen.advance(&self.app.scene(), &events, true);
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

    /// Whatever the screen submits must be legal.
    pub(super) fn input(&mut self, input: &Input) -> Reaction<Orders> {
        let reaction = self.screen.handle(&self.app.scene(), input);
        if let Reaction::Submit { orders, ready } = &reaction {
            assert_eq!(Mothership::check(&self.app.view, orders), Ok(()));
            self.sent = Some(orders.clone());
            let activity = if *ready { Activity::Ready } else { Activity::Planning };
            self.app.status.seats[0].activity = activity;
        }
        reaction
    }

    pub(super) fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            assert_ne!(self.input(&Input::Key(key)), Reaction::Ignored, "{key:?}");
        }
    }

    pub(super) fn steer_to(&mut self, tile: Tile) {
        let from = self.screen.cursor;
        let across = if tile.x < from.x { Key::Left } else { Key::Right };
        let down = if tile.y < from.y { Key::Up } else { Key::Down };
        self.press(&vec![across; tile.x.abs_diff(from.x).into()]);
        self.press(&vec![down; tile.y.abs_diff(from.y).into()]);
    }

    pub(super) fn click_on(&mut self, text: &str) {
        let picture = self.picture(80, 22);
        let found = picture.lines().zip(0..).find_map(|(line, y)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y))
        });
        self.input(&Input::Click(found.unwrap_or_else(|| panic!("no {text} in\n{picture}"))));
    }

    pub(super) fn picture(&mut self, width: u16, height: u16) -> String {
        self.app.text(&mut self.screen, &self.log, Rect::new(0, 0, width, height))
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
