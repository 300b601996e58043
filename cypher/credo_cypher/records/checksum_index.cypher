// Made when first needed: filling it in one go is far quicker than a claim at a time during a load.
CREATE INDEX credo_checksum IF NOT EXISTS FOR ()-[c:DESCRIBES]-() ON (c.checksum)
