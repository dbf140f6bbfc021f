//! The arguments of every benchmark: `[SIZE] [FIRST_SEED] [WORDS]`.

/// How much to run.
#[derive(Debug, PartialEq)]
pub(crate) struct Args {
    /// The size of the sample, at least 1.
    pub(crate) size: u32,
    pub(crate) first_seed: u32,
    words: Vec<String>,
}

impl Args {
    /// This process's arguments. If they are wrong, it exits with status 2.
    pub(crate) fn read(default_size: u32, default_seed: u32) -> Self {
        Self::parse(std::env::args().skip(1), default_size, default_seed).unwrap_or_else(|| {
            eprintln!("Arguments: [SIZE, at least 1] [FIRST_SEED] [WORDS in the rows to run]");
            std::process::exit(2)
        })
    }

    pub(crate) fn parse(args: impl Iterator<Item = String>, size: u32, seed: u32) -> Option<Self> {
        let (numbers, words): (Vec<_>, _) = (args.filter(|arg| arg != "--bench"))
            .partition(|arg| arg.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
        let numbers: Vec<u32> = numbers.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let (size, first_seed) = match numbers[..] {
            [] => (size, seed),
            [size @ 1..=u32::MAX] => (size, seed),
            [size @ 1..=u32::MAX, seed] => (size, seed),
            _ => return None,
        };
        Some(Self { size, first_seed, words })
    }

    /// Whether the name of `row` has all the words.
    pub(crate) fn wants(&self, row: &str) -> bool {
        self.words.iter().all(|word| row.contains(word))
    }
}
