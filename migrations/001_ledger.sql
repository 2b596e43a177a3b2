-- Signed records, as they arrived. `seq` is the order of arrival, in which parents come first.
CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    tag INTEGER NOT NULL,  -- the first eight bytes of the name, for a small index
    name BLOB NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('profile', 'set', 'ruleset', 'image', 'mint', 'offer')),
    time INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX records_by_tag ON records (tag);

-- Answers and seals.
CREATE TABLE endorsements (
    offer INTEGER NOT NULL,
    slot INTEGER NOT NULL,  -- 0 to 3 for a reply; for a seal, 4 plus the place of its issuer's first card
    bytes BLOB NOT NULL,
    PRIMARY KEY (offer, slot)
) STRICT, WITHOUT ROWID;

-- Every table from here on follows from the two above. `freehold check` derives them again and compares.

-- The verdict on each pack and offer.
CREATE TABLE nodes (
    seq INTEGER PRIMARY KEY,
    is_mine INTEGER NOT NULL,  -- an offer to which this home is a party
    is_due INTEGER NOT NULL,   -- this home may owe it a confirmation or a seal
    node BLOB NOT NULL
) STRICT;
CREATE INDEX nodes_mine ON nodes (seq) WHERE is_mine;
CREATE INDEX nodes_due ON nodes (seq) WHERE is_due;

CREATE TABLE cards (
    id BLOB PRIMARY KEY,
    pack INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- of the set that it was drawn from
    design TEXT NOT NULL,
    serial INTEGER NOT NULL,
    owner BLOB,                 -- null if burnt
    source INTEGER NOT NULL     -- the last pack or trade of the card that stands
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_by_owner ON cards (owner);

-- Profiles, sets and rulesets. A profile's uuid is all zeros.
CREATE TABLE revisions (
    seq INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    publisher BLOB NOT NULL,
    uuid BLOB NOT NULL,
    revision INTEGER NOT NULL,
    id BLOB NOT NULL
) STRICT;
CREATE INDEX revisions_in_order ON revisions (kind, publisher, uuid, revision, id);

-- The first pack seen to use each pack number and serial number.
CREATE TABLE numbers (
    series BLOB NOT NULL,
    number INTEGER NOT NULL,
    pack INTEGER NOT NULL,
    PRIMARY KEY (series, number)
) STRICT, WITHOUT ROWID;

-- The first proof seen of each kind of offence by each key.
CREATE TABLE cheats (
    who BLOB NOT NULL,
    kind INTEGER NOT NULL,
    offence BLOB NOT NULL,
    PRIMARY KEY (who, kind)
) STRICT, WITHOUT ROWID;

-- The keys, images and rulesets that kept records refer to.
CREATE TABLE mentions (name BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- One item for each row of `records`, in the order that sync compares them.
CREATE TABLE sync_items (
    time INTEGER NOT NULL,
    tag INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (time, tag, seq)
) STRICT, WITHOUT ROWID;

-- Sums over runs of items, each from its own start to the next one's.
CREATE TABLE sync_buckets (
    time INTEGER NOT NULL,
    tag INTEGER NOT NULL,
    count INTEGER NOT NULL,
    sum BLOB NOT NULL,
    PRIMARY KEY (time, tag)
) STRICT, WITHOUT ROWID;
INSERT INTO sync_buckets VALUES (-1, 0, 0, zeroblob(32));
