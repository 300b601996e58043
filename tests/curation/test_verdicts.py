import json

import pytest

import credo
from curation.case import BY_A, BY_B, BY_C, PA, PB, PC, annotate, load_case
from world import (
    BINDING,
    CATALYTIC,
    DNA,
    KINASE,
    NUCLEIC,
    PROTEIN_KINASE,
    A,
    B,
    C,
    hit,
    mutant,
    near,
    protein,
    scores,
)

KINASES = (PROTEIN_KINASE, KINASE, CATALYTIC)


def now(db, seed="q"):
    ranking = db.rank(seed)
    assert ranking.current
    return scores(ranking)


def scored(db):
    return {
        row["seed"]: row["at"]
        for row in db.cypher("MATCH (r:Ranking) RETURN r.seed AS seed, r.scored AS at")
    }


def test_an_accepted_answer_and_its_ancestors_score_1_even_without_evidence(case):
    untouched = scored(case)["q"]
    verdict = case.accept("other", "protein kinase activity", who="Ann", why="PMID:2")
    assert [now(case, "other")[id] for id in KINASES] == [1, 1, 1]
    assert now(case, "other")[DNA] == near(0.9 * 27 / 28)
    best = case.rank("other").best("molecular_function")[0]
    assert (best.low, best.basis, best.evidence) == (
        1,
        "curated",
        f"{PROTEIN_KINASE} (accepted by Ann)",
    )
    assert case.verdicts() == [verdict] == list(case.explain("other", KINASE).verdicts)
    assert scored(case)["q"] == untouched


def test_a_rejected_answer_and_its_descendants_score_0_until_that_is_withdrawn(case):
    before = case.rank("q")
    verdict = case.reject("q", KINASE, why="no lysine")
    assert now(case).keys().isdisjoint({KINASE, PROTEIN_KINASE})
    assert "no lysine" in case.explain("q", PROTEIN_KINASE).reason
    case.withdraw(verdict.id)
    assert (case.rank("q"), case.verdicts()) == (before, [])
    assert case.verdicts(withdrawn=True)[0].withdrawn


def test_the_later_verdict_wins(case):
    case.reject("q", NUCLEIC)
    case.accept("q", DNA)
    assert [now(case)[id] for id in (DNA, NUCLEIC, BINDING)] == [1, 1, 1]
    case.reject("q", NUCLEIC)
    assert now(case).keys().isdisjoint({DNA, NUCLEIC})


def test_beliefs_replace_ps_times_pr_or_qs(case):
    untouched = scored(case)["other"]
    for arguments, keywords, expected in [
        ((A, 0.5), {}, 0.5 * BY_A + BY_B),
        ((KINASE, 0.2), {"subject": B}, BY_A + 0.2 * BY_B),
        ((A, 0.1), {"seed": "q"}, 0.1 * BY_A + BY_B),
        ((A, 0), {}, 0.5 * 8 / 10),
    ]:
        verdict = case.believe(*arguments, **keywords)
        assert now(case)[KINASE] == near(expected), verdict
        assert case.explain("q", KINASE).verdicts == (verdict,)
        case.withdraw(verdict.id)
    assert scored(case)["other"] == untouched
    assert case.cypher("MATCH ()-[l]->() WHERE l.qs < 1 RETURN l") == []


def test_a_belief_reaches_queries_and_holds_under_every_alias(case):
    case.query(C)
    case.believe("GO:0043566", 0.5, subject=C)
    assert now(case, C)[DNA] == near(0.45)
    assert now(case)[DNA] == near(0.5 * BY_C)


def test_verdicts_survive_loads_unloads_profiles_and_a_new_run_but_not_a_new_sequence(case, write):
    verdicts = [case.accept("q", DNA), case.believe(A, 0.5)]
    for dataset in case.datasets():
        case.unload(dataset["name"])
    case.apply_profile("paper")
    list(case.score())
    assert case.verdicts() == verdicts
    load_case(case, write)
    ranking, _ = annotate(case, write)
    assert (scores(ranking)[DNA], scores(ranking)[KINASE]) == (1, near(0.5 * BY_A + BY_B))
    ranking, _ = annotate(case, write, sequence=protein(3))
    assert scores(ranking)[DNA] == near(BY_C)


def test_what_makes_no_sense_is_refused(case):
    for call, message in [
        (lambda: case.accept("q", "GO:9999999"), "no loaded record"),
        (lambda: case.believe(A, 1.5), "belief"),
        (lambda: case.believe(DNA, 0.5, subject=A), f"no link from {PA} to {DNA}"),
        (lambda: case.withdraw("nope"), "no verdict in force"),
    ]:
        with pytest.raises(credo.CredoError, match=message):
            call()
    assert case.verdicts(withdrawn=True) == []


def test_an_import_reports_conflicts_and_the_later_counts(case, cli, tmp_path, write):
    case.accept("q", DNA, who="Ann", why="=1+1")
    gone = case.believe(B, 0)
    cli("verdict", "export", "ann.json")
    case.withdraw(gone.id)
    case.cypher("MATCH (v:Verdict {who: 'Ann'}) DELETE v")
    case.reject("q", DNA, who="Bob")
    report = cli("verdict", "import", "ann.json").stderr
    assert "1 of 2 verdicts" in report and "the stored one is later" in report
    assert [(v.who, v.why) for v in case.verdicts()] == [("Ann", "=1+1"), ("Bob", None)]
    assert DNA not in now(case)
    assert case.import_verdicts(tmp_path / "ann.json") == []
    good = {"decision": "believe", "record": C, "belief": 0.1}
    for text, message in [
        ("[\n{", "line 3"),
        (json.dumps([good, {"decision": "accept"}]), "verdict 2"),
    ]:
        with pytest.raises(credo.InputError, match=message):
            case.import_verdicts(write("bad.json", text))
    assert len(case.verdicts()) == 2
    assert "'=1+1" in cli("verdict", "list").stdout


def test_seeds_and_verdicts_made_in_cypher_are_picked_up(case, notes):
    case.cypher(
        "CREATE (:Seed {name: 'typed', sequence: $sequence}), (:Seed {query: $query}),"
        " (:Seed {name: 'dna', sequence: $dna}), (:Seed {query: 'Gen:x=1'}),"
        " (:Verdict {decision: 'reject', seed: 'q', record: 'go:0004672', who: 'Ann'}),"
        " (:Verdict {decision: 'maybe'}), (:Verdict {decision: 'accept', seed: 'Q', record: 'x'})",
        sequence=mutant(protein(A)).lower() + "*",
        query=B,
        dna="ACGT" * 30,
    )
    case.cypher(
        "MATCH (p:Record {id: $id}) CREATE (:Seed {name: 'linked', sequence: 'MKVLAAGIW'})"
        "-[:SIMILAR_TO {bits: 40}]->(p)",
        id=PC,
    )
    rankings = {ranking.seed: ranking for ranking in case.score(outdated=True)}
    assert rankings.keys() == {"typed", B, "q", "linked"}
    assert scores(rankings["typed"])[PROTEIN_KINASE] == near(0.9)
    assert scores(rankings["linked"])[DNA] == near(0.45)
    assert scores(rankings[B], "protein") == {PB: 1}
    assert PROTEIN_KINASE not in scores(rankings["q"])
    for said in ("nucleotides", "did you mean Gene?", "does not count yet; decision", "named 'Q'"):
        assert any(said in note for note in notes)
    assert list(case.score(outdated=True)) == []
    assert case.query(B) == case.rank(B)


def test_a_verdict_takes_effect_on_a_ranking_that_was_out_of_date(case):
    case.unload("b.gaf")
    case.accept("q", DNA)
    assert now(case)[DNA] == 1


def test_conflicts_are_found_across_aliases_ancestors_and_unnamed_batches(case, write):
    accepted = case.accept("q", DNA)
    said = {"decision": "reject", "seed": "q", "when": "2020-01-01"}
    theirs = [said | {"record": id} for id in ("GO:0043566", BINDING, KINASE)]
    theirs.append(accepted._asdict() | {"decision": "reject"})
    conflicts = case.import_verdicts(write("theirs.json", json.dumps(theirs)))
    assert sorted(c.theirs.record for c in conflicts) == sorted(["GO:0043566", BINDING, DNA])
    for when in ("2999-01-01", 2026):
        with pytest.raises(credo.InputError, match="verdict 1: when"):
            case.import_verdicts(write("odd.json", json.dumps([theirs[0] | {"when": when}])))


def test_a_verdict_follows_name_and_sequence_into_any_batch(case, write):
    def again(name, sequence):
        fasta = write(name, ">q", sequence, ">other", protein(2))
        return next(case.annotate(fasta, hits=fasta.with_name("hits.tsv")))

    case.accept("q", DNA)
    assert scores(again("renamed.faa", protein(1)))[DNA] == 1
    assert scores(again("another-genome.faa", protein(3)))[DNA] == near(BY_C)
    case.reject("q", DNA, batch="renamed.faa")
    first = case.rank("q", batch="q.faa")
    assert first.current and DNA not in scores(first)
    assert DNA in scores(case.rank("q", batch="another-genome.faa"))


def test_a_verdict_made_in_cypher_is_said_to_wait_and_is_stored_once(case, notes):
    create = f"CREATE (:Verdict {{decision: 'accept', seed: 'q', record: '{DNA}', who: 'Ann'}})"
    case.cypher(create)
    case.cypher(create)
    for read in (lambda: case.rank("q"), case.rankings, case.verdicts):
        notes.clear()
        read()
        assert "waiting, and do not count yet: 2" in notes[0]
    list(case.score(outdated=True))
    case.cypher(create)
    list(case.score(outdated=True))
    assert case.cypher("MATCH (v:Verdict) RETURN count(v) AS n") == [{"n": 1}]
    assert case.verdicts()[0].checksum

    case.reject("q", NUCLEIC)
    case.cypher(create)
    list(case.score(outdated=True))
    assert now(case)[DNA] == 1


def test_diff_asks_no_more_of_neo4j_for_many_verdicts_than_for_few(case, write, monkeypatch):
    from credo.store.connection import Connection

    names = [f"s{number}" for number in range(40)]
    fasta = write("many.faa", *(f">{name}\n{protein(name)}" for name in names))
    list(case.annotate(fasta, hits=write("many.tsv", *(hit(name, A, 99) for name in names))))
    asked, run = [], Connection.run
    monkeypatch.setattr(Connection, "run", lambda *a, **k: asked.append(a[1]) or run(*a, **k))

    def queries_of_diff(seeds):
        said = [{"decision": "accept", "seed": seed, "record": KINASE} for seed in seeds]
        said += [{"decision": "believe", "record": C, "belief": 1, "why": seed} for seed in seeds]
        case.import_verdicts(write("verdicts.json", json.dumps(said)))
        asked.clear()
        case.diff()
        return len(asked)

    assert queries_of_diff(names[:2]) == queries_of_diff(names)
