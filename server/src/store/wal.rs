//! Telling whether a `-wal` file belongs to the store beside it. SQLite would apply any.
//!
//! Every commit replaces a random token in the table `wal_stamp`, and keeps the one before it. So a
//! log holds every token that its store's file can have had since the log began. The files are read
//! directly, as SQLite's file format documents them, since opening them would apply the log.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

/// The first column of `wal_stamp`. The table's one row ends its page.
const MARK: [u8; 16] = *b"\xffironwake stamp\xff";
/// The previous token of a commit that makes the table or may move it to another page.
const NO_TOKEN: Token = [0; 16];
const USER_VERSION_OFFSET: u64 = 60;
const FRAME_HEADER_BYTES: usize = 24;

type Token = [u8; 16];

struct Stamp {
    previous: Token,
    current: Token,
}

impl Stamp {
    fn at_end_of(page: &[u8]) -> Option<Self> {
        match *page.last_chunk::<48>()?.as_chunks().0 {
            [MARK, previous, current] => Some(Self { previous, current }),
            _ => None,
        }
    }
}

pub(crate) fn log_path(store: &Path) -> PathBuf {
    let mut path = store.as_os_str().to_owned();
    path.push("-wal");
    path.into()
}

/// Must be part of every transaction, so that no log is without a stamp.
pub(super) fn stamp(db: &Connection) -> rusqlite::Result<()> {
    let sql = "UPDATE wal_stamp SET previous = current, current = randomblob(16)";
    db.prepare_cached(sql)?.execute([]).map(drop)
}

pub(super) fn token(db: &Connection) -> rusqlite::Result<Token> {
    db.prepare_cached("SELECT current FROM wal_stamp")?.query_row([], |row| row.get(0))
}

/// Whether the log at `log`, if there is one, may be applied to `store`.
pub(super) fn belongs_to(log: &Path, mut store: &File) -> io::Result<bool> {
    let commits = match File::open(log).and_then(Commits::read) {
        Ok(commits) if commits.any => commits,
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => return Ok(true),
    };
    let mut read_at = |offset, bytes: &mut [u8]| {
        store.seek(SeekFrom::Start(offset))?;
        fill(store, bytes)
    };
    if commits.stamp_pages.is_empty() {
        // Format 1 has no stamps, so any log of that format has to be believed.
        let mut version = [0; 4];
        return Ok(read_at(USER_VERSION_OFFSET, &mut version)? && u32::from_be_bytes(version) < 2);
    }
    let mut page = vec![0; commits.page_bytes];
    for number in commits.stamp_pages {
        let offset = u64::from(number.saturating_sub(1)) * page.len() as u64;
        let stamp = read_at(offset, &mut page)?.then(|| Stamp::at_end_of(&page)).flatten();
        if commits.tokens.contains(&stamp.map_or(NO_TOKEN, |stamp| stamp.current)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What the complete transactions in a log hold.
#[derive(Default)]
struct Commits {
    any: bool,
    page_bytes: usize,
    stamp_pages: BTreeSet<u32>,
    tokens: HashSet<Token>,
}

impl Commits {
    /// Stops where SQLite would: at the first frame whose salt or checksum is wrong.
    fn read(log: File) -> io::Result<Self> {
        let (mut log, mut header) = (BufReader::new(log), [0; 32]);
        let is_whole = fill(&mut log, &mut header)?;
        let [magic, _, page_bytes, _, salt @ .., sum_a, sum_b] = words::<8>(&header);
        let mut commits = Self { page_bytes: page_bytes as usize, ..Self::default() };
        let order = if magic & 1 == 1 { u32::from_be_bytes } else { u32::from_le_bytes };
        let mut sum = add_to_checksum([0; 2], &header[..24], order);
        if !is_whole || sum != [sum_a, sum_b] || page_bytes > 1 << 16 {
            return Ok(commits);
        }
        let (mut frame, mut pending) =
            (vec![0; FRAME_HEADER_BYTES + commits.page_bytes], Vec::new());
        while fill(&mut log, &mut frame)? {
            let [number, size_after_commit, frame_salt @ .., sum_a, sum_b] = words::<6>(&frame);
            let page = &frame[FRAME_HEADER_BYTES..];
            sum = add_to_checksum(add_to_checksum(sum, &frame[..8], order), page, order);
            if frame_salt != salt || sum != [sum_a, sum_b] {
                break;
            }
            pending.extend(Stamp::at_end_of(page).map(|stamp| (number, stamp)));
            if size_after_commit > 0 {
                commits.any = true;
                for (number, stamp) in pending.drain(..) {
                    commits.stamp_pages.insert(number);
                    commits.tokens.extend([stamp.previous, stamp.current]);
                }
            }
        }
        Ok(commits)
    }
}

fn add_to_checksum(sum: [u32; 2], bytes: &[u8], order: fn([u8; 4]) -> u32) -> [u32; 2] {
    bytes.as_chunks().0.as_chunks().0.iter().fold(sum, |[a, b], &[first, second]| {
        let a = a.wrapping_add(order(first)).wrapping_add(b);
        [a, b.wrapping_add(order(second)).wrapping_add(a)]
    })
}

/// The first `N` big-endian numbers in `bytes`, which must hold that many.
fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_be_bytes(bytes.as_chunks().0[index]))
}

/// Gives false if the file ends first.
fn fill(mut file: impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match file.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
