//! From keys and clicks to standing orders, and from those to a tick's action.

use ironwake_shared::games::magellan::{Course, Orders, Point, Weapon, neighbour};
use ironwake_shared::round::Activity;
use ironwake_shared::world::Facing;
use ironwake_shared::{Seat, Tile};
use ratatui::layout::Position;

use super::viewport::Viewport;
use super::{MagellanScreen, Scene};
use crate::games::Reaction;
use crate::games::screen::vi_arrow;
use crate::input::{Input, Key};

/// The weapon that Tab takes up next.
pub(super) fn next_weapon(weapon: Weapon) -> Weapon {
    match weapon {
        Weapon::Nothing | Weapon::Blade => Weapon::Cannon,
        Weapon::Cannon => Weapon::Blade,
    }
}

fn heading(key: Key) -> Option<Facing> {
    match vi_arrow(key) {
        Key::Up => Some(Facing::North),
        Key::Right => Some(Facing::East),
        Key::Down => Some(Facing::South),
        Key::Left => Some(Facing::West),
        _ => None,
    }
}

impl MagellanScreen {
    /// This tick's action. It follows from what stands, so one that comes late needs no taking back.
    pub(super) fn orders(&mut self, scene: &Scene) -> Orders {
        let mut orders = self.pilot.orders(scene.view);
        let Some(own) = scene.view.own else { return orders };
        orders.switch = self.weapon.filter(|&chosen| chosen != own.weapon);
        match (self.aim, own.weapon) {
            (Some(aim), Weapon::Cannon) => orders.shoot = Some(aim),
            (Some(aim), Weapon::Blade) => orders.rotate_blade = Some(own.position.angle_to(aim)),
            _ => {}
        }
        orders
    }

    pub(super) fn command(&mut self, scene: &Scene, input: &Input) -> Reaction<Orders> {
        let before = self.orders(scene);
        let reaction = match (input, self.cursor) {
            (&Input::Key(key), Some(cursor)) => self.point(scene, cursor, key.folded()),
            (&Input::Key(key), None) => self.order(scene, key.folded()),
            (&Input::Click(at), _) => match self.point_at(at) {
                Some(point) => self.set_course(Course::GoTo(point.cell())),
                None => Reaction::Ignored,
            },
            (&Input::RightClick(at), _) => self.aim_at(scene, self.point_at(at)),
            _ => Reaction::Ignored,
        };
        // This tick's action went as the tick began, and waiting for the next would feel slow.
        let orders = self.orders(scene);
        if scene.activity() == Activity::Ready && !scene.view.rules.waits && orders != before {
            return Reaction::Submit { orders, ready: true };
        }
        reaction
    }

    /// Lets an onlooker choose whom the close-up follows.
    pub(super) fn watch(&mut self, input: &Input) -> Reaction<Orders> {
        let (count, now) = (self.agents.len().max(1), self.followed.index());
        let chosen = match *input {
            Input::Key(Key::Right | Key::Down | Key::Tab) => Some((now + 1) % count),
            Input::Key(Key::Left | Key::Up | Key::BackTab) => Some((now + count - 1) % count),
            Input::Click(at) => self.point_at(at).and_then(|point| {
                let distance = |&index: &usize| self.agents[index].position.distance(point);
                (0..self.agents.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
            }),
            _ => None,
        };
        let Some(index) = chosen else { return Reaction::Ignored };
        self.followed = Seat(index as u8);
        Reaction::Handled
    }

    fn order(&mut self, scene: &Scene, key: Key) -> Reaction<Orders> {
        if let Some(heading) = heading(key) {
            return self.set_course(Course::Steer(heading));
        }
        let here = scene.view.own.map(|own| own.position.cell());
        match key {
            Key::Enter if self.pilot.course == Course::Collect => self.cursor = here,
            Key::Enter | Key::Char('c') => return self.set_course(Course::Collect),
            Key::Char(' ') if scene.view.rules.waits => return Reaction::Ignored,
            Key::Char(' ' | 'x') => return self.set_course(Course::Stop),
            Key::Char('g') => self.cursor = here,
            Key::Char('a') => self.pilot.auto_aim = !self.pilot.auto_aim,
            Key::Tab | Key::BackTab => self.weapon = Some(next_weapon(self.weapon(scene))),
            Key::Char('0') => self.weapon = Some(Weapon::Nothing),
            Key::Char('1') => self.weapon = Some(Weapon::Cannon),
            Key::Char('2') => self.weapon = Some(Weapon::Blade),
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn point(&mut self, scene: &Scene, cursor: Tile, key: Key) -> Reaction<Orders> {
        match (key, heading(key)) {
            (_, Some(heading)) => self.cursor = neighbour(cursor, heading).or(self.cursor),
            (Key::Enter | Key::Char('g'), _) => return self.set_course(Course::GoTo(cursor)),
            (Key::Esc, _) => self.cursor = None,
            _ => return self.order(scene, key),
        }
        Reaction::Handled
    }

    fn set_course(&mut self, course: Course) -> Reaction<Orders> {
        (self.pilot.course, self.cursor) = (course, None);
        Reaction::Handled
    }

    fn aim_at(&mut self, scene: &Scene, point: Option<Point>) -> Reaction<Orders> {
        match point {
            None => return Reaction::Ignored,
            Some(_) if self.weapon(scene) == Weapon::Nothing => {
                return Reaction::Refuse("You are unarmed: Tab takes up the cannon.".into());
            }
            Some(_) => self.aim = point,
        }
        Reaction::Handled
    }

    /// The place in the world that the map or the close-up shows `at`.
    fn point_at(&self, at: Position) -> Option<Point> {
        Viewport::whole(self.panes.map).point_at(at).or_else(|| self.close_up().point_at(at))
    }
}
