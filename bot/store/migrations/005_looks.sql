-- How far each player has read. It is in no journal or export, since it is nobody else's business.
CREATE TABLE looks (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    reader INTEGER NOT NULL,
    entry INTEGER NOT NULL,               -- the journal's last, when they last looked
    at REAL NOT NULL,                     -- in Unix time
    PRIMARY KEY (campaign, reader)
) WITHOUT ROWID;
