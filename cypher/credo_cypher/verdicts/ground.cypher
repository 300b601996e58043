UNWIND keys($grounds) AS id
MATCH (verdict:Verdict {key: id}) WHERE verdict.grounds IS NULL
SET verdict.grounds = $grounds[id]
