"""Turns a sequence into one vector with ESM-2 (Lin et al., Science 2023).

The vector is the means over all residues of three layers, half way, five sixths of the way and at
the end, and then the last layer's maxima.
"""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from credo.embedding.dense import Array, Dense, dense
from credo.embedding.lanes import LANES
from credo.embedding.transformer import EPSILON, Layer, transform

#: A longer protein goes in equal windows of at most so many residues. Attention costs their square.
WINDOW = 510
_START, _END, _FIRST_RESIDUE = 0, 2, 4
_RESIDUES = "LAGVSERTIDPKQNFYMHWCXBUZO"
_TOKENS = np.full(256, _FIRST_RESIDUE + _RESIDUES.index("X"))
_TOKENS[list(_RESIDUES.encode())] = _FIRST_RESIDUE + np.arange(len(_RESIDUES))
#: Training masked 12% of the tokens, and the model allows for that.
_UNMASKED = 0.88
_ARCHITECTURE = {"model_type": "esm", "position_embedding_type": "rotary", "token_dropout": True}


class Esm:
    """A model, from its tensors and its settings under the names that `transformers` gives them."""

    def __init__(self, tensors: Mapping[str, Array], settings: dict[str, Any]) -> None:
        self._tokens = (tensors["embeddings.word_embeddings.weight"] * _UNMASKED).astype(np.float32)
        width, layers = self._tokens.shape[1], settings["num_hidden_layers"]
        size, rest = divmod(width, max(settings["num_attention_heads"], 1))
        # Neither count shows in the shapes that are used, so each is checked by other tensors.
        stated = tensors.get("encoder.layer.0.attention.self.rotary_embeddings.inv_freq")
        is_cut = f"encoder.layer.{layers}.LayerNorm.weight" in tensors
        fits = not (rest or size % 4 or is_cut) and (stated is None or 2 * len(stated) == size)
        if settings | _ARCHITECTURE != settings or not fits or layers < 2:
            raise ValueError("its architecture differs")
        self._layers = [_layer(tensors, f"encoder.layer.{n}.", width, size) for n in range(layers)]
        self._pooled = layers // 2, layers * 5 // 6
        self._gain, self._shift = _parameters(tensors, "encoder.emb_layer_norm_after")
        angles = np.arange(WINDOW + 2)[:, None] / 10_000 ** (np.arange(0, size, 2) / size)
        self._turns = _in_blocks(np.hstack([np.cos(angles), np.sin(angles)]))

    def embed(self, sequence: str) -> Array:
        """Give the vector of a sequence, in which every residue counts alike."""
        tokens = _TOKENS[list(sequence.encode("ascii", "replace"))]
        sums, maxima = 0.0, -np.inf
        for start, end in windows(len(tokens)):
            states = self._states(tokens[start:end])
            sums += np.concatenate([state.sum(axis=0) for state in states])
            maxima = np.maximum(maxima, states[-1].max(axis=0))
        return np.concatenate([sums / len(tokens), maxima])

    def _states(self, tokens: Array) -> list[Array]:
        """Give the pooled layers' states, with a row for each residue."""
        state, states = _in_blocks(self._tokens[[_START, *tokens, _END]]), []
        for depth, layer in enumerate(self._layers, 1):
            transform(state, len(tokens) + 2, layer, self._turns)
            if depth in (*self._pooled, len(self._layers)):
                rows = state.transpose(0, 2, 1).copy().reshape(-1, state.shape[1])
                states.append(rows[1 : len(tokens) + 1])
        last = states.pop()
        last -= last.mean(axis=1, keepdims=True)
        last /= np.sqrt(np.square(last).mean(axis=1, keepdims=True) + EPSILON)
        return [*states, last * self._gain + self._shift]


def windows(length: int) -> list[tuple[int, int]]:
    count = math.ceil(length / WINDOW)
    return list(pairwise(length * number // count for number in range(count + 1)))


def _in_blocks(rows: Array) -> Array:
    padded = np.pad(rows.astype(np.float32), ((0, -len(rows) % LANES), (0, 0)))
    return padded.reshape(-1, LANES, rows.shape[1]).transpose(0, 2, 1).copy()


def _parameters(tensors: Mapping[str, Array], name: str) -> tuple[Array, Array]:
    return tensors[f"{name}.weight"].astype(np.float32), tensors[f"{name}.bias"].astype(np.float32)


def _layer(tensors: Mapping[str, Array], prefix: str, width: int, head_size: int) -> Layer:
    def of(name: str, outputs: int = width, inputs: int = width) -> tuple[Array, Array]:
        """The compiled code checks no index, so a tensor of another shape must fail here."""
        weights, biases = _parameters(tensors, prefix + name)
        return weights.reshape(outputs, inputs), biases.reshape(outputs)

    def after(normalisation: str, weights: Array, biases: Array) -> Dense:
        gain, shift = _parameters(tensors, prefix + normalisation)
        return dense(weights * gain, biases + weights @ shift)

    query = (each * math.log2(math.e) / math.sqrt(head_size) for each in of("attention.self.query"))
    projections = zip(query, of("attention.self.key"), of("attention.self.value"), strict=True)
    return Layer(
        after("attention.LayerNorm", *map(np.concatenate, projections)),
        dense(*of("attention.output.dense")),
        after("LayerNorm", *of("intermediate.dense", outputs=4 * width)),
        dense(*of("output.dense", inputs=4 * width)),
    )
