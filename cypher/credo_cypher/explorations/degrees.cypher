// How many links of some types each record has, which Neo4j knows without reading them.
UNWIND $ids AS id
MATCH (record:Record {id: id})
RETURN id, COUNT { (record)-[:__FORWARD__]->() } + COUNT { (record)<-[:__BACKWARD__]-() } AS links
