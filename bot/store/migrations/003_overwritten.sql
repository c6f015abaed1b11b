-- What an entry overwrote, if that was more than a few records: compressed with zlib, a line of JSON for each.
-- The body then has no `before`.
ALTER TABLE journal ADD COLUMN overwritten BLOB;
