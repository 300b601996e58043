UNWIND $groups AS group
UNWIND group.elements AS element
MATCH ()-[link]->() WHERE elementId(link) = element
SET link += group.metrics
