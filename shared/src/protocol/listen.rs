//! Where to listen for connections.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Text;

/// `PORT`, `IP` or `IP:PORT`. Each listener has its own default for the part that is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Listen {
    /// One address of this machine.
    pub ip: Option<IpAddr>,
    /// 0 takes any free port.
    pub port: Option<u16>,
}

/// Text that names no place to listen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an address to listen on: give PORT, IP or IP:PORT.")]
pub struct ParseListenError(Text);

impl Listen {
    /// The default address, on `port`.
    pub fn on_port(port: u16) -> Self {
        Self { ip: None, port: Some(port) }
    }

    /// This, on `port` unless it names one.
    pub fn or_port(self, port: u16) -> Self {
        Self { port: self.port.or(Some(port)), ..self }
    }
}

impl FromStr for Listen {
    type Err = ParseListenError;

    /// Also reads `:PORT`, and `localhost` for 127.0.0.1.
    fn from_str(typed: &str) -> Result<Self, ParseListenError> {
        let text = typed.trim().to_lowercase().replace("localhost", "127.0.0.1");
        if let Ok(port) = text.strip_prefix(':').unwrap_or(&text).parse() {
            Ok(Self::on_port(port))
        } else if let Ok(address) = text.parse::<SocketAddr>() {
            Ok(Self { ip: Some(address.ip()), port: Some(address.port()) })
        } else if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            Ok(Self { ip: Some(ip), port: None })
        } else {
            Err(ParseListenError(Text::excerpt(typed)))
        }
    }
}

impl fmt::Display for Listen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ip, self.port) {
            (Some(ip), Some(port)) => SocketAddr::new(ip, port).fmt(f),
            (Some(ip), None) => ip.fmt(f),
            (None, Some(port)) => write!(f, ":{port}"),
            (None, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read_and_written_back() {
        for (typed, shown) in [
            ("9000", ":9000"),
            (":0", ":0"),
            ("LocalHost:0", "127.0.0.1:0"),
            ("0.0.0.0", "0.0.0.0"),
            ("[::1]", "::1"),
            ("[::]:1", "[::]:1"),
        ] {
            assert_eq!(typed.parse::<Listen>().unwrap().to_string(), shown);
        }
        assert!("sea.example:1".parse::<Listen>().is_err());
    }
}
