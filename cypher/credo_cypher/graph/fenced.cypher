MATCH (fence:Credo {id: 'holder of ' + $id})
RETURN fence.holder <> $holder AS is_lost
