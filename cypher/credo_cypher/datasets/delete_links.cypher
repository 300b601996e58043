UNWIND $ids AS id
MATCH (:Record {id: id})-[link]->() WHERE link.dataset = $key
DELETE link
