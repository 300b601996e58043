UNWIND $names AS name
MATCH (seed:Seed {name: name}) WHERE seed.key IS NOT NULL
// include seeds/columns
