// The proteins and the genes that have each of these terms.
UNWIND $terms AS id
MATCH (:Record {id: id})<-[link:HAS_FUNCTION]-(holder:Protein|Gene)
WHERE link.dataset IN $datasets AND link.qs * link.qr > 0
RETURN id, collect(DISTINCT holder.id) AS holders
