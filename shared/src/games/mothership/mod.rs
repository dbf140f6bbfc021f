//! Mothership: two to six fleets give orders at once, and the last Mothership afloat wins.

mod aim;
mod board;
mod event;
mod fog;
mod orders;
mod parts;
mod rules;
mod view;

pub use self::board::{Board, path};
pub use self::event::Event;
pub use self::fog::Sight;
pub use self::orders::{Action, Build, Order, Orders, UnitOrder};
pub use self::parts::{
    Builder, Captor, Engine, Flagship, Kind, PartChange, Parts, Resource, Sea, Site, Unit, Weapon,
    unit_id,
};
pub use self::rules::{ByKind, Class, Rules};
pub use self::view::{Finish, Player, View, ViewDelta};
