CREATE CONSTRAINT credo_part IF NOT EXISTS FOR (n:Credo) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT credo_record IF NOT EXISTS FOR (n:Record) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT credo_seed IF NOT EXISTS FOR (n:Seed) REQUIRE n.key IS UNIQUE;
CREATE INDEX credo_seed_batch IF NOT EXISTS FOR (n:Seed) ON (n.batch);
// A range index takes no value over 8,000 bytes, and a seed's name is whatever was typed.
CREATE TEXT INDEX credo_seed_name IF NOT EXISTS FOR (n:Seed) ON (n.name);
CREATE TEXT INDEX credo_ranking_seed IF NOT EXISTS FOR (n:Ranking) ON (n.seed)
