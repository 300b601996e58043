// The links that leave some nodes, grouped by all that their metrics can depend on.
UNWIND $ids AS id
MATCH (subject:__LABEL__ {__KEY__: id})-[link]->(target:Record)
WHERE link.qs IS NOT NULL AND coalesce(link.dataset, '') = $dataset
RETURN type(link) AS type, [name IN $attributes | link[name]] AS values,
  coalesce(split(subject.id, ':')[0], 'Seed') AS from, split(target.id, ':')[0] AS to,
  link.qs AS source, link.qr AS own, collect(elementId(link)) AS elements
