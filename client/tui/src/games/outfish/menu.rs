//! The list of all that the selected unit can do.

use ironwake_shared::games::outfish::{Action, Kind, Order, Resource, Side, Unit, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Clear, Widget};

use super::draft::Draft;
use super::layout::Panes;
use super::task::{Command, Task, Terms};
use super::{Scene, pieces};
use crate::input::{Input, Key};
use crate::ui::{Menu, Row, Step};

/// The list is no wider than this, and so fits beside the map in all but the smallest windows.
const COLUMNS: u16 = 40;
const AMOUNTS: [Option<u32>; 7] = [None, Some(1), Some(2), Some(5), Some(10), Some(20), Some(40)];
const GOODS: [Option<Resource>; 4] =
    [None, Some(Resource::Fish), Some(Resource::Metal), Some(Resource::Algae)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Command(Command),
    Queue(Kind),
    Unqueue,
    Trade,
    Goods,
    Amount,
}

#[derive(Default)]
pub(super) struct OrderMenu {
    pub(super) list: Menu<Choice>,
    area: Rect,
}

impl OrderMenu {
    pub(super) fn is_dismissed_by(&self, input: &Input) -> bool {
        match *input {
            Input::Key(key) => matches!(key.folded(), Key::Esc | Key::Char('o' | 'b')),
            Input::Click(at) => !self.area.contains(at),
            _ => matches!(input, Input::RightClick(_)),
        }
    }

    /// Draws beside the map, or where there is no room over the rival's end of it.
    pub(super) fn draw(
        &mut self,
        scene: &Scene,
        unit: Unit,
        rows: &[Row<Choice>],
        panes: &Panes,
        buf: &mut Buffer,
    ) {
        let whole = panes.map.union(panes.fleet);
        let is_right = unit.side == Side::West || panes.fleet.width >= COLUMNS;
        let x = if is_right { whole.right().saturating_sub(COLUMNS) } else { whole.x };
        self.area = Rect::new(x, whole.y + 1, COLUMNS, rows.len() as u16 + 2).intersection(whole);
        Clear.render(self.area, buf);
        scene.theme.panel(&unit.to_string()).render(self.area, buf);
        self.list.draw(rows, scene.theme, self.area.inner(Margin::new(1, 1)), buf);
    }
}

pub(super) fn adjust(terms: &mut Terms, choice: &Choice, step: Step) {
    match choice {
        Choice::Goods => terms.resource = step.through(&GOODS, &terms.resource).and_then(|&it| it),
        _ => terms.amount = step.through(&AMOUNTS, &terms.amount).and_then(|&it| it),
    }
}

/// The metal that `hub` would buy.
pub(super) fn tradable(view: &View, hub: Unit, terms: Terms) -> u32 {
    let affordable = hub.goods.fish.checked_div(view.rules.trade_price).unwrap_or(0);
    affordable.min(view.rules.trade_limit).min(terms.amount.unwrap_or(u32::MAX))
}

pub(super) fn rows(scene: &Scene, draft: &Draft, terms: Terms, unit: Unit) -> Vec<Row<Choice>> {
    let mut rows = match unit.kind {
        Kind::Hub => hub_rows(scene, draft, terms, unit),
        _ => boat_rows(draft.order(scene.view, unit.id), terms, unit),
    };
    let amount = terms.amount.map_or("any".into(), |amount| amount.to_string());
    rows.push(Row::item(Choice::Amount, "Amount").value(amount));
    rows
}

fn boat_rows(order: &Order, terms: Terms, boat: Unit) -> Vec<Row<Choice>> {
    let (standing, once): (&[Task], &[Task]) = match boat.kind {
        Kind::Cargo => (&[Task::Ferry, Task::Supply], &[]),
        Kind::Constructor => (&[Task::WallFrom], &[Task::Build, Task::Repair]),
        Kind::Attack => (&[Task::Guard, Task::Attack], &[Task::Fire]),
        _ => (&[Task::Harvest, Task::Deliver], &[]),
    };
    let row = |command, label, note| Row::item(Choice::Command(command), label).note(note);
    let aim = |&task: &Task| {
        let (label, note) = task.words();
        let is_possible = task != Task::Deliver || matches!(order, Order::Harvest { .. });
        row(Command::Next(task), label, note).enabled(is_possible)
    };
    let mut rows = vec![Row::heading("From now on")];
    rows.extend(standing.iter().chain(&[Task::Goto]).map(aim));
    rows.extend([row(Command::Standing(Order::Idle), "Stop", ""), Row::heading("For one round")]);
    if standing.contains(&Task::Harvest) {
        rows.push(row(Command::Once(Action::Harvest), "Gather", "from its own cell"));
    }
    rows.extend(once.iter().chain(&[Task::Move, Task::Ram, Task::Give, Task::Take]).map(aim));
    rows.extend([
        row(Command::Once(Action::Wait), "Wait", ""),
        Row::heading("To give, take or carry"),
        Row::item(Choice::Goods, "Goods").value(terms.resource.map_or("any", Resource::name)),
    ]);
    rows
}

fn hub_rows(scene: &Scene, draft: &Draft, terms: Terms, hub: Unit) -> Vec<Row<Choice>> {
    let (view, queue) = (scene.view, draft.queue(scene.view));
    let cost = |kind| view.rules.units[kind].cost;
    let listed = if queue.is_empty() { "empty".into() } else { pieces::initials(queue) };
    let mut rows = vec![Row::heading(format!("Queue: {listed}"))];
    rows.extend(Kind::BOATS.map(|kind| {
        let note = format!(
            "{:>2}{} {}",
            cost(kind),
            pieces::mark(scene.theme, Resource::Metal),
            purpose(kind)
        );
        Row::item(Choice::Queue(kind), pieces::caption(kind)).note(note)
    }));
    let metal = tradable(view, hub, terms);
    let bargain = format!("{} fish for {metal} metal", metal * view.rules.trade_price);
    rows.extend([
        Row::item(Choice::Unqueue, "Drop the last").enabled(!queue.is_empty()),
        Row::heading("For one round"),
        Row::item(Choice::Trade, "Trade").note(bargain).enabled(metal > 0),
    ]);
    let affordable = Kind::BOATS.into_iter().filter(|&kind| cost(kind) <= hub.goods.metal);
    rows.extend(affordable.map(|kind| {
        let label = format!("Launch {}", pieces::initials(&[kind]));
        Row::item(Choice::Command(Command::Next(Task::Launch(kind))), label)
            .note("at a berth you pick")
    }));
    rows
}

fn purpose(kind: Kind) -> &'static str {
    match kind {
        Kind::Hub => "",
        Kind::Fisher => "catches fish",
        Kind::Excavator => "digs",
        Kind::Cargo => "hauls goods",
        Kind::Constructor => "builds walls",
        Kind::Attack => "fights",
    }
}
