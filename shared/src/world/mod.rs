//! The world of Mothership and Out Fish: elements, their components, and deltas between worlds.
//!
//! An [`Element`] is only an identity and a place. What it can do follows from the components that
//! it carries, which are plain data, and a behaviour is a function over the elements that have
//! the components it needs:
//!
//! ```
//! use ironwake_shared::world::{Has, Health, World};
//!
//! fn erode<C: Has<Health>>(world: &mut World<C>) {
//!     for health in world.each_mut::<Health>() {
//!         health.hurt(1);
//!     }
//! }
//! ```

mod component;
mod delta;
mod element;
mod health;

pub(crate) use self::component::components;
pub use self::component::{ComponentSet, Has, Speed};
pub use self::delta::Delta;
pub use self::element::{Element, Facing, Id, World};
pub use self::health::Health;
