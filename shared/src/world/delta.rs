//! Replication: only what changed is sent, so an element at rest costs no bytes.

use serde::{Deserialize, Serialize};

use super::{ComponentSet, Element, Facing, Id, World};
use crate::game::Replica;
use crate::{DecodeError, Seat, Tile};

/// The difference between two worlds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Delta<C: ComponentSet>(Vec<Entry<C>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
enum Entry<C: ComponentSet> {
    Added(Element<C>),
    Changed(Id, Vec<Change<C::Change>>),
    Removed(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Change<T> {
    Owner(Option<Seat>),
    At(Tile),
    Facing(Facing),
    Active(bool),
    Component(T),
}

impl<C: ComponentSet> Element<C> {
    fn changes(&self, newer: &Self) -> Vec<Change<C::Change>> {
        let own = [
            (self.owner != newer.owner).then_some(Change::Owner(newer.owner)),
            (self.at != newer.at).then_some(Change::At(newer.at)),
            (self.facing != newer.facing).then_some(Change::Facing(newer.facing)),
            (self.active != newer.active).then_some(Change::Active(newer.active)),
        ];
        let components = self.components.changes(&newer.components);
        own.into_iter().flatten().chain(components.into_iter().map(Change::Component)).collect()
    }

    fn change(&mut self, change: Change<C::Change>) {
        match change {
            Change::Owner(owner) => self.owner = owner,
            Change::At(at) => self.at = at,
            Change::Facing(facing) => self.facing = facing,
            Change::Active(active) => self.active = active,
            Change::Component(change) => self.components.change(change),
        }
    }
}

impl<C: ComponentSet> World<C> {
    /// How many elements deltas may bring a world to, so that a peer cannot grow one for ever.
    const MOST_ELEMENTS: usize = 1 << 16;

    fn fits(&self, Delta(entries): &Delta<C>) -> bool {
        let added = entries.iter().filter(|entry| matches!(entry, Entry::Added(_))).count();
        self.elements.len() + added <= Self::MOST_ELEMENTS
            && entries.iter().all(|entry| match entry {
                Entry::Added(element) => self.get(element.id()).is_none(),
                Entry::Changed(id, _) | Entry::Removed(id) => self.get(*id).is_some(),
            })
    }
}

impl<C: ComponentSet> Replica for World<C> {
    type Delta = Delta<C>;

    fn delta(&self, newer: &Self) -> Delta<C> {
        let removed = self.iter().map(Element::id).filter(|&id| newer.get(id).is_none());
        let rest = newer.iter().filter_map(|new| match self.get(new.id()) {
            None => Some(Entry::Added(new.clone())),
            Some(old) => (old != new).then(|| Entry::Changed(new.id(), old.changes(new))),
        });
        Delta(removed.map(Entry::Removed).chain(rest).collect())
    }

    /// A delta that does not fit changes nothing.
    fn apply(&mut self, delta: Delta<C>) -> Result<(), DecodeError> {
        if !self.fits(&delta) {
            return Err(DecodeError);
        }
        for entry in delta.0 {
            match entry {
                Entry::Added(element) => self.insert(element),
                Entry::Changed(id, changes) => {
                    if let Some(element) = self.get_mut(id) {
                        changes.into_iter().for_each(|change| element.change(change));
                    }
                }
                Entry::Removed(id) => self.remove(id),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use proptest::{collection, option};

    use super::*;
    use crate::Payload;
    use crate::world::{Health, components};

    type Cargo = u8;

    components! {
        struct Gear, changed by GearChange {
            health: Health,
            cargo: Cargo,
        }
    }

    /// Values are drawn from few, so that two worlds often agree in part.
    fn worlds() -> impl Strategy<Value = World<Gear>> {
        let gear = (option::of(1..3i16), option::of(0..2u8))
            .prop_map(|(hp, cargo)| Gear { health: hp.map(Health::full), cargo });
        let element = (0..12u32, option::of(0..2u8), 0..2u8, any::<[bool; 2]>(), gear).prop_map(
            |(id, owner, x, [active, turned], gear)| {
                let mut element = Element::new(Id(id), owner.map(Seat), Tile::new(x, 0), gear);
                element.active = active;
                element.facing = if turned { Facing::West } else { Facing::North };
                element
            },
        );
        collection::vec(element, 0..12).prop_map(World::from_iter)
    }

    fn boat(id: u32) -> Element<Gear> {
        let gear = Gear { health: Some(Health::full(9)), cargo: None };
        Element::new(Id(id), Some(Seat(0)), Tile::new(1, 1), gear)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_snapshot_and_a_delta_make_the_newer_world(old in worlds(), new in worlds()) {
            let mut replica: World<Gear> = Payload::encode(&old).decode().unwrap();
            replica.apply(Payload::encode(&old.delta(&new)).decode().unwrap()).unwrap();
            prop_assert_eq!(replica, new);
        }

        #[test]
        fn elements_at_rest_cost_no_bytes(mut old in worlds(), mut new in worlds()) {
            let alone = Payload::encode(&old.delta(&new));
            for id in 100..150 {
                old.insert(boat(id));
                new.insert(boat(id));
            }
            prop_assert_eq!(Payload::encode(&old.delta(&new)), alone);
        }

        #[test]
        fn a_refused_delta_changes_nothing(a in worlds(), b in worlds(), other in worlds()) {
            let mut replica = other.clone();
            if replica.apply(a.delta(&b)).is_err() {
                prop_assert_eq!(replica, other);
            }
        }
    }

    #[test]
    fn a_move_sends_only_the_new_place() {
        let mut moved = boat(7);
        moved.at = Tile::new(2, 1);
        let delta = World::from_iter([boat(7)]).delta(&World::from_iter([moved]));
        assert_eq!(Payload::encode(&delta).0, [1, 1, 7, 1, 1, 2, 1]);
    }

    #[test]
    fn a_delta_does_not_fit_twice() {
        let (empty, one) = (World::default(), World::from_iter([boat(1)]));
        assert_eq!(one.clone().apply(empty.delta(&one)), Err(DecodeError));
        assert_eq!(empty.clone().apply(one.delta(&empty)), Err(DecodeError));
    }
}
