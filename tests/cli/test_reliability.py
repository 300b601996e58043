import json

import pytest

import credo
from world import near

EDGES = [("a", "b", 0.5), ("b", "c", 0.5), ("a", "c", 0.5), ("nan", "a", 1)]


@pytest.mark.parametrize(
    "rows",
    [
        EDGES,
        [("source", "target", "probability"), *EDGES],
        [("gene 1", "gene 2", "MI score"), *EDGES],
        ["My network", "", "P,From,To", *(f'{p},"{a}",{b}' for a, b, p in EDGES)],
        [("target", "source", "reliability"), *((b, a, p) for a, b, p in EDGES)],
        ["My network;;", ";;", *(f"{a};{b};{str(p).replace('.', ',')}" for a, b, p in EDGES)],
        ["My network", "Exported:,today", "x,y,share", *(f"{a},{b},{p:.0%}" for a, b, p in EDGES)],
        [(a, b, str(p).replace(".", ","), "") for a, b, p in EDGES],
        ["# a remark", *(f"{a} {b} {p}" for a, b, p in EDGES)],
    ],
)
def test_edge_lists_as_people_save_them(write, rows):
    scores = credo.reliability(credo.read_graph(write("edges.txt", *rows)), "a")
    assert dict(scores) == near({"a": 1, "b": 0.5, "c": 0.625, "nan": 0})


@pytest.mark.parametrize("value", ["1.2", "-0.1", "nan", "NA", "", "1,5", "120%"])
@pytest.mark.parametrize("line", [1, 2])
def test_what_is_no_probability_is_refused_with_its_line(write, value, line):
    rows = [("a", "b", 0.5), ("b", "c", 0.5)]
    rows[line - 1] = ("x", "y", value)
    with pytest.raises(credo.InputError, match=f"line {line}: column 3"):
        credo.read_graph(write("edges.tsv", *rows))


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([*EDGES, ("source", "target", "probability"), ("a", "d", 1)], "above the header"),
        ([("a", "b", "high"), *EDGES], "line 1: column 3"),
    ],
)
def test_no_row_is_dropped_as_a_title_or_a_header(write, rows, complaint):
    with pytest.raises(credo.InputError, match=complaint):
        credo.read_graph(write("edges.tsv", *rows))


def test_what_is_passed_over_is_named(write):
    notes = []
    path = write("edges.tsv", ("from", "to", "sign", "p"), ("a", "b", "+", 0.5))
    credo.read_graph(path, progress=notes.append)
    assert ["columns that are not read: 1 (such as 'sign')" in n.text for n in notes] == [True]


def test_a_node_that_became_a_fraction_in_one_column_is_refused(write):
    with pytest.raises(credo.InputError, match="written both as 2 and"):
        credo.read_graph(write("edges.csv", "1,2.0,0.5", "2,3.0,0.5"))


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        (["a,b,0.5"], 0.5),
        (["a,b,0.5", "b,a,0.50"], 0.5),
        (["a,b,0.5", "a,b,0.5"], 0.75),
        (["a,b,0.5", "b,a,0.5", "b,a,0.5", "a,b,0.5"], 0.75),
        (["a,b,0.5", "b,a,0.2", "b,a,0.5"], 0.6),
    ],
    ids=["once", "mirrored", "parallel", "parallel and mirrored", "one of two mirrored"],
)
def test_an_undirected_edge_counts_once_in_both_directions(write, rows, score):
    graph = credo.read_graph(write("edges.csv", *rows), undirected=True)
    assert [credo.reliability(graph, s)[t] for s, t in ("ab", "ba")] == near([score, score])


def test_directions_that_disagree_are_refused_only_if_undirected(write):
    path = write("edges.csv", "a,b,0.5", "b,c,1", "b,a,0.2")
    with pytest.raises(credo.InputError, match=r"line 3: line 1 gives .* 0\.5.*'b a 0\.2'"):
        credo.read_graph(path, undirected=True)
    assert credo.reliability(credo.read_graph(path), "b")["a"] == near(0.2)


def test_the_command_needs_no_database(command_in, tmp_path, write):
    run = command_in(tmp_path)
    edges, nodes = write("edges.tsv", *EDGES), write("nodes.csv", "node,probability", "b,0.5")
    rows = json.loads(run("reliability", edges, "--seed", "a", "--nodes", nodes, "--json").stdout)
    assert [(row["node"], row["rank"]) for row in rows] == [("c", 1), ("b", 2), ("nan", 3)]
    assert [row["score"] for row in rows] == near([0.5625, 0.25, 0])
    both_ways = run("reliability", edges, "--seed", "c", "--undirected", "--top", "1").stdout
    assert float(both_ways.splitlines()[1].split("\t")[2]) == near(0.625)
    assert "'z'" in run.refusal("reliability", edges, "--seed", "z")
    assert not (tmp_path / ".credo").exists()
