// The verdicts that were given or withdrawn after some moment of the graph.
MATCH (graph:Credo {id: 'graph'}) WHERE graph.verdict_serial > $serial
MATCH (verdict:Verdict) WHERE verdict.serial > $serial
// include verdicts/columns
