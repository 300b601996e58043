"""The language model against its reference implementation, and the finding of its files."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from credo import CredoError
from credo.embedding import checkpoints
from credo.embedding.checkpoints import DEFAULT, PINNED, find_checkpoint
from credo.embedding.computing import embed_all
from credo.embedding.esm import WINDOW, windows
from credo.model.progress import silent
from world import protein

LINES = Path(__file__).with_name("transformers.tsv").read_text().splitlines()
EXPECTED = {row[0]: row[1:] for row in (line.split("\t") for line in LINES if line[0] != "#")}


@pytest.mark.parametrize("name", EXPECTED)
def test_vectors_are_those_of_transformers(checkpoint, name):
    sequence, numbers = EXPECTED[name]
    ours = checkpoint.open().embed(sequence)[::4].reshape(4, -1)
    theirs = np.array(numbers.split(), float).reshape(4, -1)
    errors = np.linalg.norm(ours - theirs, axis=1) / np.linalg.norm(theirs, axis=1)
    assert errors.max() < 0.02  # That is a cosine of 0.9998, for each of the four parts.


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 3 * WINDOW, 35_213])
def test_windows_are_even_and_lose_no_residue(length):
    spans = windows(length)
    assert [at for start, end in spans for at in range(start, end)] == list(range(length))
    sizes = {end - start for start, end in spans}
    assert max(sizes) <= min(WINDOW, min(sizes) + 1)


def test_a_vector_depends_on_its_sequence_alone(checkpoint):
    sequences = [protein(n, 20 + 7 * n) for n in range(6)]

    def vectors(some, threads):
        found = embed_all(checkpoint.open(), some, threads)
        return {key: each.tobytes() for portion, _ in found for key, each in portion.items()}

    assert vectors(sequences[:0:-1], 3).items() < vectors(sequences, 1).items()


def test_a_copy_in_a_folder_is_the_same_model(checkpoint, tmp_path):
    folder = shutil.copytree(checkpoint.folder, tmp_path / "mine")
    assert find_checkpoint(str(folder), silent, offline=True) == checkpoint._replace(folder=folder)


@pytest.mark.parametrize(
    "change",
    [
        {"model_type": "bert"},
        {"num_hidden_layers": 7},
        {"num_hidden_layers": 5},
        {"num_attention_heads": 10},
        {"token_dropout": False},
    ],
)
def test_another_architecture_is_refused(checkpoint, tmp_path, change):
    settings = shutil.copytree(checkpoint.folder, tmp_path / "mine") / "config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | change))
    with pytest.raises(CredoError, match="no ESM-2 model that Credo can run"):
        find_checkpoint(str(settings.parent), silent, offline=True).open()


def test_a_damaged_download_is_refused_and_forgotten(checkpoint, tmp_path, monkeypatch):
    place = checkpoint.folder.relative_to(checkpoints.cache_folder())
    weights = shutil.copytree(checkpoint.folder, tmp_path / place) / "model.safetensors"
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path))
    assert (
        find_checkpoint("ESM2_t6_8M_UR50D", silent, offline=True).sha256 == PINNED[DEFAULT].sha256
    )
    weights.write_bytes(weights.read_bytes()[:-1] + b"x")
    with pytest.raises(CredoError, match="pinned checksum"):
        find_checkpoint(DEFAULT, silent, offline=True)
    with pytest.raises(CredoError, match=f"credo fetch --download-only {DEFAULT}"):
        find_checkpoint(DEFAULT, silent, offline=True)


def test_a_model_with_no_pinned_checksum_is_not_downloaded():
    with pytest.raises(CredoError, match="is no folder, nor one of the models"):
        find_checkpoint("someone/model", silent, offline=False)
