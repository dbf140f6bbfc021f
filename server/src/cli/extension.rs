//! What a program adds to the dedicated server.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The settings of a program that runs the server, beyond those of the server itself.
pub trait Extension {
    /// The config file's `[serve]` table.
    type Options: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    /// Whether the program is its own gateway, and so needs a place for a gateway's files.
    const HAS_GATEWAY: bool;

    /// The options in the `file`, overridden by the program's own flags.
    fn gather(&self, file: Self::Options) -> Self::Options;

    /// The directory for the gateway's files, if the host has named one.
    fn gateway_dir(&self) -> Option<&Path>;
}

/// For `ironwake-server`, which adds nothing and accepts any `[serve]` table.
pub(super) struct NoExtension;

impl Extension for NoExtension {
    type Options = Option<toml::Table>;

    const HAS_GATEWAY: bool = false;

    fn gather(&self, file: Self::Options) -> Self::Options {
        file
    }

    fn gateway_dir(&self) -> Option<&Path> {
        None
    }
}
