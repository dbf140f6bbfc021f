//! Who is logging in over ssh, and what their user name asks for.

use ironwake_shared::protocol::{Address, Code, LinkCode, Name, PeerAddress, Reach};
use ironwake_tui::gateway::{StartRoom, is_resume_code};

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoginRequest<'a> {
    /// The public key that they have proved to be theirs.
    pub(crate) key: Option<&'a [u8]>,
    /// A room's code, a guest's resume code, a linking code, or just what they are called at home.
    pub(crate) user: &'a str,
    pub(crate) address: PeerAddress,
}

impl LoginRequest<'_> {
    pub(crate) fn start_room(&self) -> StartRoom {
        let Ok(code) = self.user.parse::<Code>() else { return StartRoom::Anywhere };
        // Codes forgive so much that `daniel` is one. Only the server knows, so it is asked either
        // way, but the name to play under has to be chosen before that.
        let is_spelt_so = self.user.eq_ignore_ascii_case(&code.to_string());
        let has_digit = self.user.contains(|c: char| c.is_ascii_digit());
        if (is_spelt_so && has_digit) || !self.user.contains(char::is_lowercase) {
            StartRoom::Invited(code)
        } else {
            StartRoom::Guessed(code)
        }
    }

    pub(crate) fn link(&self) -> Option<LinkCode> {
        self.user.parse().ok().filter(|_| LinkCode::is_meant(self.user))
    }

    /// A private address is of no use to somebody far away, and none of their business.
    pub(crate) fn may_learn(&self, address: &Address) -> bool {
        address.reach() != Reach::SameNetwork || self.address.reach() != Reach::Anywhere
    }

    /// Their name until they choose one. Others see it, so it gives away no code.
    pub(crate) fn name(&self) -> Name {
        let is_code = matches!(self.start_room(), StartRoom::Invited(_))
            || is_resume_code(self.user)
            || LinkCode::is_meant(self.user);
        Name::nearest(if is_code { "" } else { self.user })
    }
}
