//! The several addresses of one server.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Address, AddressError, Reach};
use crate::text::unquote;

/// `HOST[:PORT][,HOST[:PORT]...]`: at least one address, none twice, and the nearest first.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
pub struct AddressList(Vec<Address>);

impl AddressList {
    /// A client tries them all, so a list must not be able to keep it busy.
    pub const LIMIT: usize = 8;

    /// The first [`LIMIT`](Self::LIMIT) different ones of `addresses`, if there are any.
    pub fn new(addresses: impl IntoIterator<Item = Address>) -> Option<Self> {
        let mut addresses = addresses.into_iter();
        Some(Self::from(addresses.next()?).and(addresses))
    }

    /// These, and then as many of `more` as fit.
    pub fn and(mut self, more: impl IntoIterator<Item = Address>) -> Self {
        for address in more {
            if self.0.len() < Self::LIMIT && !self.0.contains(&address) {
                self.0.push(address);
            }
        }
        self
    }

    /// The one to name where there is room for only one.
    pub fn first(&self) -> &Address {
        &self.0[0]
    }

    /// Each address.
    pub fn iter(&self) -> std::slice::Iter<'_, Address> {
        self.0.iter()
    }

    /// Whether the two have an address in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.iter().any(|address| other.0.contains(address))
    }

    /// Who can use at least one of them.
    pub fn reach(&self) -> Reach {
        self.iter().map(Address::reach).fold(Reach::ThisMachine, Reach::max)
    }
}

impl From<Address> for AddressList {
    fn from(address: Address) -> Self {
        Self(vec![address])
    }
}

impl From<SocketAddr> for AddressList {
    fn from(address: SocketAddr) -> Self {
        Address::from(address).into()
    }
}

impl FromStr for AddressList {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let parts = Vec::from_iter(unquote(typed).split(',').take(Self::LIMIT + 1));
        if parts.len() > Self::LIMIT {
            return Err(AddressError::TooMany(Self::LIMIT));
        }
        let addresses: Result<Vec<_>, _> = parts.into_iter().map(str::parse).collect();
        Self::new(addresses?).ok_or(AddressError::Empty)
    }
}

impl fmt::Display for AddressList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(Address::to_string)).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_bounded_and_has_no_repeats() {
        let list: AddressList = "10.0.0.1, [2001:db8::1]:9,10.0.0.1:7733".parse().unwrap();
        assert_eq!(list.to_string(), "10.0.0.1,[2001:db8::1]:9");
        assert_eq!((list.first().reach(), list.reach()), (Reach::SameNetwork, Reach::Anywhere));
        assert_eq!("a,b,c,d,e,f,g,h,i".parse::<AddressList>(), Err(AddressError::TooMany(8)));
        assert_eq!("a,,b".parse::<AddressList>(), Err(AddressError::Empty));
    }
}
