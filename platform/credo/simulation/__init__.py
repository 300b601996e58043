"""Network reliability by simulation: from an uncertain graph to a score for every node.

The package knows neither biology nor Neo4j. `docs/simulation.md` is its manual.
"""

from credo.simulation.checks import SimulationError
from credo.simulation.estimation import reliability
from credo.simulation.graph import UncertainGraph
from credo.simulation.scores import Scores

__all__ = ["Scores", "SimulationError", "UncertainGraph", "reliability"]
