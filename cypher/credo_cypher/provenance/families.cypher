// What the tables of families say of their members. A result's words are fuller than a short name.
UNWIND $ids AS id
MATCH (family:Record {id: id})
RETURN id, [said IN [family.family_type, coalesce(family.product, family.called), family.gene, family.ec] |
  toStringOrNull(said)] AS said
