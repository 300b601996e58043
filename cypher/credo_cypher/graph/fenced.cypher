// A graph that has been restored meanwhile has no fence.
OPTIONAL MATCH (fence:Credo {id: 'holder of ' + $id})
RETURN coalesce(fence.holder <> $holder, true) AS is_lost
