-- What a button stands for, when its custom id may not hold that.
CREATE TABLE buttons (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    reader INTEGER NOT NULL,              -- the user who was shown it, or 0 for everyone
    number INTEGER NOT NULL,              -- counted for each reader, so that its gaps tell nothing
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, reader, number)
) WITHOUT ROWID;
CREATE INDEX buttons_by_body ON buttons (campaign, reader, body);

DROP TABLE unconfirmed;
