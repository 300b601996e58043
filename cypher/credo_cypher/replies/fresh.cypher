// Each reply of a live source leaves a mark, which goes with its dataset.
UNWIND $asked AS asked
MATCH (mark:Credo {id: asked[0] + '/' + asked[1]}) WHERE mark.fetched > $since
MATCH (:Dataset {key: asked[0], state: 'loaded'})
RETURN asked[0] AS key, asked[1] AS name
