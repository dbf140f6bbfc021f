-- Whether the server last ran with a password, so that it never starts open by accident.
ALTER TABLE server ADD COLUMN has_password INTEGER NOT NULL DEFAULT 0;

-- The bans made by command. Those in the config file are not here.
CREATE TABLE bans (
    is_name INTEGER NOT NULL,
    target TEXT NOT NULL, -- a name's key, or a range of addresses
    PRIMARY KEY (is_name, target)
) STRICT, WITHOUT ROWID;
