// Nearly every seed reaches a term, or a type that a mapping adds, by paths of any length.
RETURN EXISTS {
  UNWIND $ids AS id
  MATCH (record:Record {id: id})
  WHERE NOT record:Protein|Gene|Domain|Cog|CogCategory|Enzyme|Structure|Phenotype
  RETURN record
} AS found
