"""A user's mapping: what it can say, and how a bad one is refused."""

import pytest

from credo.model import Vocabulary
from files.reading import Reading, refusal

LINK = """
[[links]]
type = "INTERACTS_WITH"
from = { type = "Protein", id = "{a}" }
to = { type = "Protein", id = "{b}" }
"""


@pytest.fixture
def read(write):
    def with_mapping(mapping, *rows, how=Reading, **options):
        return how(write("table", *rows), mapping=write("mapping.toml", mapping), **options)

    return with_mapping


@pytest.mark.parametrize(
    "rows",
    [
        ["a\tb\tmy score", "x\ty\t0.5"],
        ["A title", "", "My_Score;B;other;A", "0.5; y ;;x", ";;;"],
        ['"a","b","my-score",', '"x","y","5e-1",', "# a remark", "a,b,my score"],
    ],
)
def test_columns_are_found_by_name(read, rows):
    found = read(LINK + 'qr = "{My score}"', *rows)
    assert found.links == [("INTERACTS_WITH", "local:x", "local:y", {"confidence": 0.5})]
    assert not found.every(Vocabulary)


def test_a_table_without_a_header(read):
    expected = {"local:x INTERACTS_WITH local:y"}
    assert read(LINK, "y,x", columns=["b", "a"]).triples() == expected
    assert read('[[table.layouts]]\ncolumns = ["b", "a"]' + LINK, "y\tx").triples() == expected
    assert read('[table]\ndelimiters = "|"' + LINK, "a|b", "x|y").triples() == expected


def test_attributes_keep_their_types(read):
    mapping = """
    [columns]
    count = { as = "integer" }
    tags = { split = ";" }
    absent = { optional = true }
    [[records]]
    type = "Gene"
    id = "{a}"
    pr = 0.5
    [records.attributes]
    count = "{count}"
    tags = "tag:{tags}"
    name = ["{absent}", "{a} gene"]
    taxon = "{taxon}"
    sequence = "{residues}"
    public = true
    """
    found = read(mapping, "a,count,tags,taxon,residues", "007,-3,x; y;x,NCBITaxon:9606,mk v*")
    assert found.records["local:007"] == {
        "count": -3,
        "tags": ["tag:x", "tag:y"],
        "name": "007 gene",
        "taxon": 9606,
        "sequence": "MKV",
        "public": True,
        "confidence": 0.5,
    }


def test_conditions_skips_and_rows_without_claims_are_counted(read):
    skip = '[[skips]]\nwhen = { a = "old.*" }\nreason = "old ones"\nexample = "{a}"'
    found = read(skip + LINK + 'unless = { b = "z" }', "a,b", "x,y", "OLD1,y", "x,z", "x,")
    assert found.triples() == {"local:x INTERACTS_WITH local:y"}
    assert found.skipped == {"old ones": 1, "rows that make no claim": 2}


def test_a_default_stands_in_for_an_empty_confidence(read):
    [link] = read(LINK + 'qr = ["{c}", "0.25"]', "a,b,c", "x,y,").links
    assert link.attributes == {"confidence": 0.25}


def test_more_distinct_cells_than_are_remembered(read, monkeypatch):
    monkeypatch.setattr("credo_adapters.files.mapping.cells._REMEMBERED", 3)
    found = read(LINK, "a,b", *(f"x{i % 7},y{i % 5}" for i in range(35)))
    assert len(found.triples()) == 35


def test_added_types_and_routes_come_first(read):
    schema = """
    [schema]
    record_types = ["Drug", "Gene"]
    link_types = ["BINDS"]
    routes = ["MATCHES <BINDS"]
    """
    found = read('source = "Lab"\n' + schema + LINK, "a,b", "x,y")
    assert found.claims[0] == Vocabulary(("Drug",), ("BINDS",), ("MATCHES <BINDS",))


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ("links = [", "this is not valid TOML"),
        ("source = 'x'", "at least one [[records]] or [[links]]"),
        (LINK.replace("from", "form"), "links[1].form: there is no such key"),
        (LINK.replace(', id = "{b}"', ""), "links[1].to.id: this key is missing"),
        (LINK.replace("INTERACTS_WITH", "BINDS"), "no type 'BINDS'; to add it, list it in schema."),
        (LINK.replace('"Protein"', '"Protien"'), "no type 'Protien'"),
        (LINK.replace("{a}", "{a"), "links[1].from.id: the braces"),
        (LINK.replace("{a}", "a").replace("{b}", "b"), "names no column"),
        (LINK + "qr = 1.5", "'1.5' is not a probability"),
        (LINK + "qr = 'score'", "goes in {braces}"),
        (LINK + "attributes = { qs = 1 }", "keeps the name 'qs'"),
        (LINK + "attributes = { 'a b' = 1 }", "must be written like first_seen"),
        (LINK + "when = { a = '(' }", "links[1].when.a: this is not a regular expression"),
        ("[columns]\na = { as = 'float' }" + LINK, "columns.a.as: there is no converter 'float'"),
        ("[schema]\nrecord_types = ['Seed']" + LINK, "keeps the name 'Seed'"),
        ("[schema]\nlink_types = ['RANKS']" + LINK, "keeps the name 'RANKS'"),
        ("[schema]\nrecord_types = ['A`B']" + LINK, "must be written like SparePart"),
        ("[schema]\nrecord_types = ['X']\nlink_types = ['X']" + LINK, "cannot be both"),
        ("[schema]\nroutes = ['IS_A**']" + LINK, "is not a route"),
        ("[schema]\nroutes = ['MATCHES BINDS']" + LINK, "no type 'BINDS'"),
        ("[[table.layouts]]\ncolumns = ['a']" + LINK, "a layout lacks a column"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_mapping_gets_one_line(read, mapping, message):
    error = read(mapping, "x,y", how=refusal)
    assert error.path.name == "mapping.toml"
    assert message in error.problem


@pytest.mark.parametrize(
    ("columns", "rows", "message"),
    [
        ("", ["a,c"], "no header has the column 'b': 'a,c'"),
        ("", ["a,b,c,c", "x,y,1,1"], "two columns have the same name"),
        ("", ["a,b,c", "x,y,1", "x,y"], "line 3: column 3 (c) is missing"),
        ("", ["a,b,c", "x,y,0,5"], "line 2: column 4 is more than the table has: '5'"),
        ("", ["a,b,c", 'x,"y,1'], "line 2: a quoted cell is not closed"),
        ("", ["a,b,c", "x,y,85"], "line 2: column 3 (c) is not a probability from 0 to 1: '85'"),
        ("", ["a,b,c", "x,y,nan"], "line 2: column 3 (c) is not a probability"),
        ("", ["a,b,c", "x,y,"], "line 2: column 3 (c) is empty"),
        ("a = { required = true }", ["a,b,c", ",y,1"], "line 2: column 1 (a) is empty"),
        ("c = { out_of = 10 }", ["a,b,c", "x,y,11"], "line 2: column 3 (c) is not from 0 to 10"),
        ("c = { values = { hi = 1 } }", ["a,b,c", "x,y,lo"], "column 3 (c) is none of hi: 'lo'"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(read, columns, rows, message):
    assert message in str(read(f'[columns]\n{columns}{LINK}qr = "{{c}}"', *rows, how=refusal))
