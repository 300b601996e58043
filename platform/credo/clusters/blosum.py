"""The substitution matrix BLOSUM62 (Henikoff and Henikoff, 1992)."""

from pathlib import Path

import numpy as np

#: The order of its rows and columns. A last one is for any other residue.
ALPHABET = "ARNDCQEGHILKMFPSTWYV"
BLOSUM62 = np.loadtxt(Path(__file__).with_name("blosum62.txt"), np.int64)
