-- Blobs are postcard, of the type that the comment names. Times are Unix seconds.

CREATE TABLE server (
    key BLOB NOT NULL -- PKCS #8
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash BLOB NOT NULL, -- SHA-256
    name TEXT NOT NULL,
    notices TEXT NOT NULL, -- one to a line
    last_seen INTEGER NOT NULL,
    bot INTEGER NOT NULL
) STRICT;

-- Glicko-2, as of `rated_at`.
CREATE TABLE ratings (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    bot INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;

-- Scores in a game's arena, added up: one row for all time, and one for the latest day of play.
CREATE TABLE points (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    daily INTEGER NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    bot INTEGER NOT NULL,
    scored_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, daily)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    settings BLOB NOT NULL, -- Settings
    start BLOB NOT NULL, -- the game's State
    started_at INTEGER NOT NULL
) STRICT;

-- Who was in each seat when the match began or, in the arena, who took it last.
CREATE TABLE lineups (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player INTEGER, -- NULL for a computer
    name TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX lineups_by_player ON lineups (player, match_id);

CREATE TABLE steps (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    position INTEGER NOT NULL,
    step BLOB NOT NULL, -- Step
    PRIMARY KEY (match_id, position)
) STRICT, WITHOUT ROWID;

-- Each seat's latest orders that did not complete a round.
CREATE TABLE orders (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    submission BLOB NOT NULL, -- Submission
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

-- The latest steps and orders, which are not yet in the two tables above. A row for each commit.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    entries BLOB NOT NULL -- (MatchId, Entry), one after another
) STRICT;

CREATE TABLE clocks (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    clocks BLOB NOT NULL -- Clocks
) STRICT;

CREATE TABLE results (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    outcome BLOB NOT NULL, -- Outcome
    finished_at INTEGER NOT NULL
) STRICT;

CREATE INDEX results_by_age ON results (finished_at);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    settings BLOB NOT NULL, -- Settings
    public INTEGER NOT NULL,
    seats BLOB NOT NULL, -- Vec<Holder>
    entrants BLOB NOT NULL, -- Vec<Entrant>
    host INTEGER,
    matches INTEGER NOT NULL,
    first_seat INTEGER NOT NULL,
    score BLOB NOT NULL, -- Score
    match_id INTEGER,
    used_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
