//! Links that open the game in a browser.

use serde::{Deserialize, Serialize};

use super::{Address, Code};
use crate::Text;

/// Where a server has its page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Web {
    /// At each of its addresses, over plain HTTP.
    Http,
    /// Likewise over HTTPS.
    Https,
    /// At this URL, which has no path, behind a proxy.
    Proxy(Text),
}

impl Web {
    /// The link to a `room`, or else to the lobby, of the server at `address`.
    pub fn link(&self, address: &Address, room: Option<Code>) -> String {
        let room = room.map(|code| code.to_string()).unwrap_or_default();
        match self {
            Self::Http => format!("http://{}/{room}", address.authority()),
            Self::Https => format!("https://{}/{room}", address.authority()),
            Self::Proxy(url) => format!("{url}/{room}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Invite;

    #[test]
    fn a_link_is_an_invite_too() {
        let code = "K7Q2MX".parse().unwrap();
        for (web, address, link) in [
            (Web::Http, "10.0.0.2", "http://10.0.0.2:7733/K7Q2MX"),
            (Web::Https, "[2001:db8::1]:443", "https://[2001:db8::1]:443/K7Q2MX"),
            (Web::Proxy("https://sea.example".into()), "sea.example", "https://sea.example/K7Q2MX"),
        ] {
            let address: Address = address.parse().unwrap();
            assert_eq!(web.link(&address, Some(code)), link);
            let invite = Invite { server: address.into(), code, pin: None };
            assert_eq!(format!("{link}?from=chat").parse(), Ok(invite));
        }
    }
}
