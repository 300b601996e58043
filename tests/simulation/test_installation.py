"""Other processors, and places where compiled code cannot be kept. Each takes a new process."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import credo

# A graph with cycles that is swept, and one that is searched.
BOTH_KERNELS = """
import json
import numpy as np
from credo.simulation import UncertainGraph, reliability

rng = np.random.default_rng(0)
sources, targets, chances = np.arange(9000) % 1500, rng.integers(1500, size=9000), rng.random(9000)
graphs = [UncertainGraph.from_arrays(np.ones(1500), sources, targets, chances / n) for n in (1, 5)]
results = {"scores": [reliability(graph, 0, trials=20_000).estimates.tolist() for graph in graphs]}
"""

AS_ARM = """
from llvmlite import binding
from credo.simulation.cascade.search import cascade
from credo.simulation.sweep.kernel import sweep

binding.initialize_all_targets()
binding.initialize_all_asmprinters()
machine = binding.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine()
results["arm"] = []
for kernel in sweep, cascade:
    module = binding.parse_assembly(kernel.inspect_llvm(kernel.signatures[0]))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    results["arm"].append(machine.emit_assembly(module))
print(json.dumps(results))
"""

# Building a graph runs one compiled function, which is enough to watch the cache.
CACHE_HITS = """
from credo.simulation import UncertainGraph, network
assert UncertainGraph.from_edges("ba", "ab", [1, 1]).network.targets.tolist() == [1, 0]
print(sum(network.bucket.stats.cache_hits.values()))
"""


def run(program, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, env=inherited | environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_a_processor_without_extensions_gives_the_same_scores_and_arm_gets_vectors(tmp_path):
    native = {}
    exec(BOTH_KERNELS, native)
    generic = run(BOTH_KERNELS + AS_ARM, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))
    assert generic["scores"] == native["results"]["scores"]
    assert [".2d" in assembly for assembly in generic["arm"]] == [True, True]


@pytest.fixture
def install(tmp_path):
    """A copy of the package in which nothing can be cached, and the environment that imports it.

    Files stand where folders would be made, since permissions do not stop a superuser.
    """
    package = tmp_path / "site" / "credo"
    shutil.copytree(Path(credo.__file__).parent, package, ignore=shutil.ignore_patterns("__pyc*"))
    for source in package.rglob("__init__.py"):
        source.with_name("__pycache__").touch()
    home, temporary = tmp_path / "home", tmp_path / "tmp"
    temporary.mkdir()
    environment = {"PYTHONPATH": package.parent, "HOME": home, "TMPDIR": temporary}
    environment["XDG_CACHE_HOME"] = home / ".cache"
    return package, {name: str(path) for name, path in environment.items()}


def test_a_read_only_install_caches_at_home_and_notices_an_edit_to_any_module(install, tmp_path):
    package, environment = install
    assert [run(CACHE_HITS, **environment) for _ in range(2)] == [0, 1]
    assert list((tmp_path / "home").rglob("*.nbc"))
    with (package / "simulation" / "vectors.py").open("a") as source:
        source.write("\n")
    assert run(CACHE_HITS, **environment) == 0


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="the fallback needs POSIX owners")
def test_without_a_home_a_temporary_folder_serves_while_it_is_private(install, tmp_path):
    _, environment = install
    (tmp_path / "home").touch()
    assert [run(CACHE_HITS, **environment) for _ in range(2)] == [0, 1]
    (folder,) = (tmp_path / "tmp").iterdir()
    folder.chmod(0o777)
    assert run(CACHE_HITS, **environment) == 0
