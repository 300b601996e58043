"""`credo sources`."""

import json

import credo
from stubs import entry


def test_listing_contacts_nothing_and_needs_no_workspace(command_in, services, tmp_path):
    listed = json.loads(command_in(tmp_path)("sources", "--json").stdout)
    assert len(listed) == 9
    assert [row["name"] for row in listed if row["needs"]] == ["ncbi-blast", "psi-blast"]
    assert not services.requests
    assert not (tmp_path / ".credo").exists()


def test_a_check_passes_only_where_the_expected_is_found(services, tmp_path):
    checked = credo.connect(tmp_path).sources(check=True)
    assert [source.name for source in checked if source.works] == []
    services.structures["1JK9"] = "A chaperone", ["P40202"]
    (pdb,) = credo.connect(tmp_path).sources("pdb", check=True)
    assert (pdb.works, pdb.detail) == (True, "1 records, 1 links")


def test_a_failed_check_names_the_source_and_exits_with_1(command_in, services, tmp_path):
    services.entries["P04637"] = entry("P04637")
    services.on("uniprotkb/search", 500, always=True)
    with command_in(tmp_path).start("sources", "--check", "uniprot") as process:
        stdout, stderr = process.communicate()
    assert (process.returncode, stdout.splitlines()[1]) == (1, "uniprot\tfailed\tit answers 500")
    assert "1 of 1 failed: uniprot" in stderr
    assert "choose from cd-search" in command_in(tmp_path).refusal("sources", "unipot")
