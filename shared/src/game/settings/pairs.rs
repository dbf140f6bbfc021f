//! A small map of text in one allocation, since a server keeps settings for every room.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Text;

/// Ends each key and each value. No [`Text`] holds it.
const END: u8 = b'\n';

/// Keys and values in turn, in the order of the keys. It is stored and sent as a map.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Pairs(Box<str>);

impl Pairs {
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = &*self.0;
        let mut next = move || {
            let (word, after) = rest.split_at(rest.bytes().position(|byte| byte == END)?);
            rest = &after[1..];
            Some(word)
        };
        std::iter::from_fn(move || Some((next()?, next()?)))
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|&(other, _)| other == key).map(|(_, value)| value)
    }

    pub(super) fn insert(&mut self, key: &str, value: &str) {
        if self.get(key) != Some(value) {
            *self = self.iter().chain([(key, &*Text::new(value))]).collect();
        }
    }

    /// Changes the value of `key`, if there is one.
    pub(super) fn replace(&mut self, key: &str, value: &str) {
        if self.get(key).is_some() {
            self.insert(key, value);
        }
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Pairs {
    /// The last value for a key counts.
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut text = String::new();
        for word in BTreeMap::from_iter(pairs).into_iter().flat_map(<[_; 2]>::from) {
            text.push_str(word);
            text.push(END.into());
        }
        Self(text.into())
    }
}

impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.iter().count()))?;
        self.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let map = BTreeMap::<Text, Text>::deserialize(deserializer)?;
        Ok(map.iter().map(|(key, value)| (&**key, &**value)).collect())
    }
}

impl fmt::Debug for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Payload;

    #[test]
    fn a_line_break_from_a_peer_or_a_player_adds_no_pair() {
        let sent = BTreeMap::from([("b\nx", ""), ("a", "1\nopen\ntrue")]);
        let mut pairs: Pairs = Payload::encode(&sent).decode().unwrap();
        pairs.insert("c", "2\nopen");
        assert_eq!(
            Vec::from_iter(pairs.iter()),
            [("a", "1 open true"), ("b x", ""), ("c", "2 open")]
        );
    }
}
