"""Made-up protein families."""

import random

from world import protein

RESIDUES = "ACDEFGHIKLMNPQRSTVWY"


def relative(sequence, changed, seed=0, *, gaps=0):
    """Change this share of the residues, evenly, and delete a few short stretches."""
    rng, residues = random.Random(f"{seed} {sequence}"), list(sequence)
    for at in rng.sample(range(len(residues)), round(changed * len(residues))):
        residues[at] = rng.choice(RESIDUES.replace(residues[at], ""))
    for _ in range(gaps):
        at = rng.randrange(len(residues))
        del residues[at : at + rng.randint(1, 8)]
    return "".join(residues)


def family(name, *changed):
    """`a0` is the longest, and `a1`, `a2` and so on differ from it by these shares."""
    head = protein(name, 240)
    members = {f"{name}{n}": relative(head, share, n)[:-5] for n, share in enumerate(changed, 1)}
    return {f"{name}0": head, **members}


def fasta(proteins):
    return [f">{name}\n{sequence}" for name, sequence in proteins.items()]
