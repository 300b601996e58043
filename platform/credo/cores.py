"""How many threads this process may keep busy."""

import os
from functools import cache

#: What SLURM, Grid Engine, PBS and LSF set. Not every site enforces its allowance.
_ALLOWANCES = ("SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS", "NCPUS", "LSB_DJOB_NUMPROC")


def available_threads() -> int:
    """The least of the CPUs that it may run on, its cgroup's quota and its job's allowance."""
    stated = (os.environ.get(name, "") for name in _ALLOWANCES)
    return max(1, min([_of_the_system(), *(int(text) for text in stated if text.isdecimal())]))


@cache
def _of_the_system() -> int:
    import loky

    return int(loky.cpu_count())
