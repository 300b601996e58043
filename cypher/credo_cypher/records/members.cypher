// The proteins of some domains or COGs, as far as anything may be known of what they do.
// A link that gives no support, or is of an $omitted dataset, source or code, says nothing.
UNWIND $ids AS id
MATCH (family:Record {id: id})
RETURN id, [(family)<-[link:HAS_DOMAIN|IN_COG]-(member:Protein)
  WHERE link.dataset IN $datasets AND link.qs * link.qr > 0
    AND none(name IN $omitted WHERE name IN [link.dataset, link.source, coalesce(link.evidence, '')])
    AND EXISTS {
      MATCH (member)-[l:HAS_FUNCTION|HAS_ACTIVITY|ENCODES|SAME_AS]-()
      WHERE l.dataset IN $datasets AND l.qs * l.qr > 0
        AND none(name IN $omitted WHERE name IN [l.dataset, l.source, coalesce(l.evidence, '')])
    }
  | member.id] AS members
