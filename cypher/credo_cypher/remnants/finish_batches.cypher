// A batch whose new version is stored whole, and was taking the old one's place, gets it.
MATCH (batch:Batch {complete: false}) WHERE batch.run IS NOT NULL
WITH batch WHERE batch.size = COUNT { MATCH (seed:Seed) WHERE seed.key STARTS WITH batch.run + '-' }
SET batch.complete = true
WITH batch
MATCH (seed:Seed) WHERE seed.batch IN [batch.name, batch.name + $staged] AND seed.key IS NOT NULL
SET seed.batch = batch.name + CASE WHEN seed.key STARTS WITH batch.run + '-' THEN '' ELSE $staged END
