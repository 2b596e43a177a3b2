-- Further mints of a pack that is already held, which prove that its issuer cheated. Their rows in `records`
-- go by their own ids, so that however many there are, the pack's name finds one row.
CREATE TABLE second_mints (
    pack INTEGER NOT NULL,
    id BLOB NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (pack, id)
) STRICT, WITHOUT ROWID;
