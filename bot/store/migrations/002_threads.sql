CREATE TABLE threads (
    thread INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    battle INTEGER NOT NULL,
    UNIQUE (campaign, battle)
);
