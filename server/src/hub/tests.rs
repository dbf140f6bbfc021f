//! The hub driven through whole stories, with time as an argument.
