"""Embeds the windows that `embedding.py` gives it with `transformers`, in a Python that has that.

python embedding_peer.py MODEL_FOLDER THREADS < windows.json > result.json
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import torch
from transformers import EsmModel

folder, threads = sys.argv[1], int(sys.argv[2])
proteins, model = json.load(sys.stdin), EsmModel.from_pretrained(folder, add_pooling_layer=False)
TOKENS = {residue: at for at, residue in enumerate("LAGVSERTIDPKQNFYMHWCXBUZO", 4)}


@torch.inference_mode()
def embed(windows):
    tokens = (torch.tensor([[0, *map(TOKENS.get, window), 2]]) for window in windows)
    states = [model(each, output_hidden_states=True) for each in tokens]
    layers = [(s.hidden_states[3], s.hidden_states[5], s.last_hidden_state) for s in states]
    rows = [torch.cat([each[0, 1:-1] for each in layer]) for layer in zip(*layers, strict=True)]
    return torch.cat([*(each.mean(0) for each in rows), rows[-1].max(0).values]).tolist()


seconds = {}
for way, (workers, each) in {"threads within": (1, threads), "side by side": (threads, 1)}.items():
    torch.set_num_threads(each)
    embed(proteins[0])
    started = time.perf_counter()
    with ThreadPoolExecutor(workers) as pool:
        vectors = list(pool.map(embed, proteins))
    seconds[way] = time.perf_counter() - started
json.dump({"seconds": seconds, "vectors": vectors}, sys.stdout)
