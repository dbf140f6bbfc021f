//! The `backup` and `restore` commands. Each returns what to tell the host.

mod config_file;
mod contents;
mod create;
mod paths;
mod restore;
#[cfg(test)]
mod tests;
mod unpack;

pub(crate) use self::create::back_up;
pub(crate) use self::paths::Paths;
pub(crate) use self::restore::restore;
pub(crate) use self::unpack::unpack_in_place;
