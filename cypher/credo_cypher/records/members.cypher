// The proteins of some domains or COGs, as far as anything may be known of what they do.
UNWIND $ids AS id
MATCH (family:Record {id: id})
RETURN id, [(family)<-[link:HAS_DOMAIN|IN_COG]-(member:Protein)
  WHERE link.dataset IN $datasets
    AND EXISTS { (member)-[l:HAS_FUNCTION|HAS_ACTIVITY|ENCODES|SAME_AS]-() WHERE l.dataset IN $datasets }
  | member.id] AS members
