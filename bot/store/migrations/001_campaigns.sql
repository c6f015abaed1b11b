-- Every `body` is JSON, and the `format` beside it is the version that wrote it.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since buttons hold it
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    wake_at REAL,                         -- its next deadline, in Unix time
    parked INTEGER NOT NULL DEFAULT 0     -- Discord refuses its posts, so its deadlines are held
);
CREATE INDEX campaigns_by_channel ON campaigns (channel);
CREATE INDEX campaigns_by_guild ON campaigns (guild);
CREATE INDEX campaigns_by_deadline ON campaigns (wake_at) WHERE wake_at IS NOT NULL AND NOT parked;

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, id)
);

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction INTEGER,
    final INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    tags TEXT NOT NULL,                   -- whom it names and who may read it, each between spaces
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE UNIQUE INDEX journal_by_interaction ON journal (campaign, interaction) WHERE interaction IS NOT NULL;
CREATE INDEX journal_finals ON journal (campaign, number) WHERE final;

-- Commands that wait for their author to confirm them. A button has no room for one.
CREATE TABLE unconfirmed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    format INTEGER NOT NULL,
    body TEXT NOT NULL
);

-- No foreign key: the post that says a campaign was erased outlives the campaign.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    format INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX outbox_by_channel ON outbox (channel, id);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
