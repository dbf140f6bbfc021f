-- Whether the server last ran with a password, so that it never starts open by accident.
ALTER TABLE server ADD COLUMN has_password INTEGER NOT NULL DEFAULT 0;

-- The bans made by command. Those in the config file are not here.
CREATE TABLE bans (
    is_name INTEGER NOT NULL,
    target TEXT NOT NULL, -- a name's key, or a range of addresses
    PRIMARY KEY (is_name, target)
) STRICT, WITHOUT ROWID;

-- Whether the file is still to be written anew: so that it can shrink, or to drop a player's name.
ALTER TABLE server ADD COLUMN needs_rebuild INTEGER NOT NULL DEFAULT 0;
UPDATE server SET needs_rebuild = 1;

-- Ties the -wal file to this store: see wal.rs.
CREATE TABLE wal_stamp (
    mark BLOB NOT NULL,
    previous BLOB NOT NULL,
    current BLOB NOT NULL
) STRICT;

INSERT INTO wal_stamp VALUES (x'ff69726f6e77616b65207374616d70ff', zeroblob(16), randomblob(16));

-- Each stretch in which the server ran and the date did not jump.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY,
    began_at INTEGER NOT NULL,
    seconds INTEGER NOT NULL
) STRICT;

-- Format 1 is taken to have run until the latest date that it holds.
INSERT INTO uptime
SELECT 0, max(at), 0 FROM (
    SELECT last_seen AS at FROM players
    UNION ALL SELECT finished_at FROM results
    UNION ALL SELECT used_at FROM rooms
) HAVING count(*) > 0;

-- Those who have lost their row in an arena game's lineup to a later join.
CREATE TABLE earlier_holders (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (match_id, player, name)
) STRICT, WITHOUT ROWID;

-- An arena game begins with a Join, which is variant 3 of Step.
ALTER TABLE results ADD COLUMN arena INTEGER NOT NULL DEFAULT 0;
UPDATE results SET arena = 1 WHERE EXISTS (
    SELECT 1 FROM steps
    WHERE steps.match_id = results.match_id AND position = 0 AND substr(step, 1, 1) = x'03'
);
CREATE INDEX results_by_kind ON results (arena, finished_at);

-- Once format 1 has pruned a match, anybody may have played.
ALTER TABLE players ADD COLUMN has_played INTEGER NOT NULL DEFAULT 0;
UPDATE players SET has_played = 1
WHERE id IN (SELECT player FROM lineups UNION SELECT player_id FROM ratings
             UNION SELECT player_id FROM points)
OR (SELECT count(*) < coalesce(max(id), 0) FROM matches);

-- Each secret with which a player can log in.
CREATE TABLE devices (
    id INTEGER PRIMARY KEY,
    secret_hash BLOB NOT NULL UNIQUE, -- SHA-256
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    asked_name TEXT NOT NULL,
    last_seen INTEGER NOT NULL
) STRICT;

CREATE INDEX devices_by_player ON devices (player_id);
INSERT INTO devices SELECT NULL, secret_hash, id, '', '', last_seen FROM players;
ALTER TABLE players DROP COLUMN secret_hash;

-- Proposals, and Vec<Visit>.
ALTER TABLE rooms ADD COLUMN proposals BLOB;
ALTER TABLE rooms ADD COLUMN visits BLOB;

-- The latest lines in each room of a slow match.
CREATE TABLE chat (
    code TEXT NOT NULL,
    position INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    text TEXT NOT NULL,
    PRIMARY KEY (code, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX chat_by_player ON chat (player_id);

-- From here on, a row of `steps` may hold several: see steps.rs.

-- Checksums come last, after anything that rewrites a blob: see checksum.rs.
CREATE TABLE checksums (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    sum INTEGER NOT NULL
) STRICT;

INSERT INTO checksums
SELECT id, crc32(id, game, rules_version, settings, start)
    + (SELECT coalesce(sum(crc32(position, step)), 0) FROM steps WHERE match_id = matches.id)
FROM matches;

UPDATE orders SET submission = with_crc32(submission);
UPDATE journal SET entries = with_crc32(entries);
UPDATE clocks SET clocks = with_crc32(clocks);
UPDATE results SET outcome = with_crc32(outcome);
UPDATE rooms SET settings = with_crc32(settings), seats = with_crc32(seats),
    entrants = with_crc32(entrants), score = with_crc32(score);
