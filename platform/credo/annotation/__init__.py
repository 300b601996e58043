"""From a protein's ranking to its one annotation, which every output shows."""
