"""A dump is whole, private and of one instant, and a restore takes nothing less."""

import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import credo
from credo.admin.dump_file import read_blocks, write_blocks
from credo.store.contents import ContentsError, read_contents, write_contents
from credo.store.values import pack
from curation.case import annotate, load_case
from server.graphs import everything
from world import DNA, PROTEIN_KINASE, protein

VALUES = """
true, 1, 1.0, -0.0, 9223372036854775807, 0.0 / 0.0, 1.0 / 0.0, '', 'a;b,"c"\\n\\u0000 β 🧬',
[], [''], ['a;b', ''], [1, 2], [1.0, 2.5], [true], $bytes, date('2027-01-04'),
[date('0001-01-01')], localtime('12:00:00.123456789'), time('12:00:00.000000001-03:30'),
time('00:00Z'),
localdatetime('2027-01-04T12:00:00.123456789'), datetime('2027-01-04T12:00:00.123456789Z'),
datetime('1960-01-04T12:00+05:45'),
datetime('2026-10-25T02:30:00.000000007+02:00[Europe/Berlin]'),
datetime('2026-10-25T02:30+01:00[Europe/Berlin]'), duration('P14M3DT5.000000001S'),
duration('PT-0.5S'), [duration('P1D')], point({x: 1, y: 2}), point({x: 1, y: 2, z: 3}),
[point({latitude: 1, longitude: 2})], point({latitude: 1, longitude: 2, height: 3}),
datetime('1850-01-01T12:00[Europe/Berlin]'), datetime('2100-07-01T12:00[Europe/Berlin]')
"""
SCHEMA = (
    "CREATE CONSTRAINT `my own` FOR (n:`Mine ``)`) REQUIRE n.number IS UNIQUE",
    "CREATE FULLTEXT INDEX words FOR ()-[l:`KNOWS: well`]-() ON EACH [l.`a: b`]",
    "CREATE POINT INDEX places FOR (n:Place) ON (n.place)",
)


@pytest.fixture
def own_indexes(db):
    for statement in SCHEMA:
        db.cypher(statement)
    yield
    for index in ("CONSTRAINT `my own`", "INDEX words", "INDEX places"):
        db.cypher(f"DROP {index}")


def as_in_browser(db, statement):
    list(db.graph().connection.stream(statement, {}))


def test_a_dump_is_of_one_instant_and_comes_back_whole(db, cli, write, tmp_path, own_indexes):
    load_case(db, write)
    annotate(db, write)
    db.reject("q", PROTEIN_KINASE, why="no P-loop")
    db.accept("other", DNA)
    db.query("GO:0003677")
    secret = db.create_token("Ann", "curate")
    list(db.annotate(write("private.faa", ">unpublished", protein(9)), engine="phmmer"))
    db.remove_batch("private.faa")
    db.cypher(
        f"WITH [{VALUES}] AS values UNWIND range(0, size(values) - 1) AS i"
        " CREATE (:`Mine ``)`:Too {number: i, value: values[i]})"
        "-[:`KNOWS: well` {`a: b`: values[i]}]->(bare)-[:IS]->(bare)",
        bytes=bytes(range(256)),
    )
    # Several blocks apart, so that no reader of the live graph would see both at one instant.
    db.cypher("UNWIND range(1, 5000) AS i CREATE (:Count {n: 0, is_end: i IN [1, 5000]})")
    before, running, done = everything(db), db.server.status(), Event()

    def keep_counting():
        with credo.connect(db.workspace.path) as browser:
            while not done.is_set():
                as_in_browser(browser, "MATCH (c:Count {is_end: true}) SET c.n = c.n + 1")

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(keep_counting)
        try:
            cli("db", "dump", dump := tmp_path / "graph.dump")
        finally:
            done.set()
        writing.result()
    assert db.server.status() == running and not (db.server.home.path / "scratch").exists()
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    held = b"".join(read_blocks(dump))
    assert protein(1).encode() in held
    assert not any(gone.encode() in held for gone in (protein(9), "unpublished", "private.faa"))

    with credo.connect(tmp_path) as restored:
        try:
            assert [token.name for token in restored.restore(dump)] == ["Ann"]
            first, last = restored.cypher("MATCH (c:Count {is_end: true}) RETURN c.n AS n")
            assert first == last and first["n"] > 0
            as_in_browser(restored, "MATCH (c:Count) SET c.n = 0")
            assert everything(restored) == before
            assert restored.tokens(secret) and not restored.diff().reviews
        finally:
            restored.server.stop(at_once=True)


def test_a_dump_is_private_from_its_first_byte(db, tmp_path):
    modes = []

    def look(_):
        modes.extend(stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        credo.connect(db.workspace.path, progress=look).dump(tmp_path / "graph.dump")
    assert modes == [0o600] and not list(tmp_path.iterdir())


def test_a_file_that_is_cut_damaged_or_too_new_is_refused(tmp_path, command_in):
    with (dump := tmp_path / "graph.dump").open("wb") as file:
        write_blocks(file, [pack(["nodes", ["Mine"], [n], [{"a": protein(n)}]]) for n in range(9)])
    whole = dump.read_bytes()
    flipped = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
    for bad in (*(whole[:end] for end in range(4, len(whole))), flipped):
        dump.write_bytes(bad)
        with pytest.raises(credo.InputError, match="cut short or damaged"):
            credo.connect(tmp_path).restore(dump)
    dump.write_bytes(b"CRD2" + whole[4:])
    assert "upgrade Credo" in command_in(tmp_path).refusal("db", "restore", dump)
    assert list(tmp_path.iterdir()) == [dump]


@pytest.mark.parametrize(
    "block",
    [["index", "CREATE (:Planted)"], ["links", "T", [7], [8], [0], [{}]], ["sizes", 5, 0], 3],
)
def test_blocks_that_no_dump_has_are_refused(db, block):
    graph = db.graph()
    db.cypher("MATCH (n) DELETE n")
    with pytest.raises(ContentsError):
        write_contents(graph, map(pack, (["sizes", 0, 0], block)))
    assert not db.cypher("MATCH (n:Planted) RETURN n")


def test_a_value_that_the_driver_cannot_read_is_refused_in_one_line(db):
    db.cypher("CREATE (:Mine {when: date('+12345-01-01')})")
    with pytest.raises(credo.CredoError, match="year outside 1 to 9999"):
        list(read_contents(db.graph()))
