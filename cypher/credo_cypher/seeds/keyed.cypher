UNWIND $keys AS key
MATCH (seed:Seed {key: key})
// include seeds/columns
