// Deletes what some replies said, and gives the attributes that their claims had.
UNWIND $marks AS mark
UNWIND mark.touches AS id
MATCH (record:Record {id: id})
WITH mark, record
WITH [(record)-[link]->() WHERE link.dataset = $key AND link.live_reply = mark.reply | link] AS links,
  [(record)<-[claim:DESCRIBES]-(dataset)
    WHERE dataset.key = $key AND claim.live_reply = mark.reply | claim] AS claims
WITH links + claims AS gone, reduce(names = [], claim IN claims | names + keys(claim)) AS names
FOREACH (link IN gone | DELETE link)
WITH names
UNWIND names AS name
RETURN collect(DISTINCT name) AS names
