"""Which clade some hits show, and what it cannot have."""

import pytest

from credo.model.clades import impossible_in, lineage_of
from credo.scoring.kinship import Vote, Witness, agreed, vote_of

BACTERIA, EUKARYOTES = (2,), (2759,)
ANIMALS, PLANTS, FUNGI = ((2759, kingdom) for kingdom in (33208, 33090, 4751))


@pytest.mark.parametrize(
    ("taxa", "names", "expected"),
    [
        ([9606], [], ANIMALS),
        ([], ["Escherichia coli K-12"], BACTERIA),
        ([], ["Escherichia phage T4"], ()),
        ([55087], ["Bacillus rossius", "Eukaryota", "Metazoa", "Bacillus"], ANIMALS),
        ([424242], ["Nobody knows"], ()),
    ],
)
def test_an_organism_is_placed_by_its_number_its_ancestors_or_its_genus(taxa, names, expected):
    assert lineage_of(taxa, names) == expected


@pytest.mark.parametrize(
    ("witnesses", "expected"),
    [
        ([(500, 95, ANIMALS)], EUKARYOTES),
        ([(500, 95, ANIMALS), (300, 60, FUNGI)], ANIMALS),
        ([(500, 95, ANIMALS), (480, 90, PLANTS)], EUKARYOTES),
        ([(500, 60, BACTERIA), (480, 58, PLANTS)], ()),
        ([(200, 35, BACTERIA)], ()),
        ([(50, 100, BACTERIA)], ()),
    ],
)
def test_one_protein_is_placed_only_as_narrowly_as_is_sure(witnesses, expected):
    assert vote_of([Witness(*each) for each in witnesses]).sure == expected


def test_weak_hits_do_not_place_a_protein_that_is_very_like_one_of_an_unknown_organism():
    weak = Witness(200, 55, BACTERIA)
    assert vote_of([weak, Witness(700, 99, ())]) == Vote(is_stranger=True)
    assert vote_of([weak, Witness(220, 60, ())]).sure == BACTERIA


def test_a_batch_is_placed_where_its_proteins_agree():
    def votes(count, *witnesses):
        return [vote_of([Witness(*each) for each in witnesses])] * count

    bacterial = votes(30, (200, 45, BACTERIA))
    assert agreed(bacterial + votes(5, (90, 33, ANIMALS))) == BACTERIA
    assert agreed(bacterial + votes(30, (200, 45, ANIMALS))) == agreed(bacterial[:5]) == ()
    assert agreed(votes(30, (300, 50, ANIMALS), (200, 40, FUNGI))) == EUKARYOTES
    assert agreed(votes(30, (600, 85, ANIMALS), (200, 40, FUNGI))) == ANIMALS


@pytest.mark.parametrize(
    ("id", "having"),
    [
        ("GO:0005634", [EUKARYOTES, ANIMALS, PLANTS, FUNGI]),
        ("GO:0009536", [EUKARYOTES, PLANTS]),
        ("GO:0042597", [BACTERIA, PLANTS, FUNGI]),
        ("KEGGPathway:map05170", [EUKARYOTES, ANIMALS]),
    ],
)
def test_only_what_a_clade_plainly_lacks_is_ruled_out(id, having):
    every = BACTERIA, EUKARYOTES, ANIMALS, PLANTS, FUNGI
    assert [each for each in every if id not in impossible_in(each)] == having
