//! What a process costs, as Linux reports it in `/proc`.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// The memory and the time that a process has used.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Its resident size.
    pub resident_kib: u64,
    /// The time that its living threads have spent on a core, in the kernel too.
    pub cpu: Duration,
}

impl Usage {
    /// Reads the figures of the process with this id.
    pub fn of(id: u32) -> Result<Self> {
        let status = fs::read_to_string(format!("/proc/{id}/status"))
            .context("The process has ended, or this is not Linux")?;
        let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
        let resident_kib = size.context("The process has ended")?.trim().parse()?;
        let mut cpu = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{id}/task"))? {
            // A thread may end between the listing and the reading.
            let Ok(figures) = fs::read_to_string(thread?.path().join("schedstat")) else {
                continue;
            };
            cpu += Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(Self { resident_kib, cpu })
    }
}
