"""Hand-made stand-ins for the services, written from their contracts. Nothing here is recorded.

They answer from the tables of a `Stubs`, which a test or a story fills.
"""

import hashlib
import re

HEADER = (
    "Query\tHit type\tPSSM-ID\tFrom\tTo\tE-Value\tBitscore\tAccession\tShort name\tIncomplete"
    "\tSuperfamily\n"
)


def md5(sequence):
    return hashlib.md5(sequence.encode()).hexdigest()


def entry(accession, *references, name="A protein", symbol="abc", sequence="MKV"):
    """A UniProt entry. A reference is a database, an id, and maybe a dictionary of details."""
    return {
        "entryType": "UniProtKB reviewed (Swiss-Prot)",
        "primaryAccession": accession,
        "proteinDescription": {"recommendedName": {"fullName": {"value": name}}},
        "genes": [{"geneName": {"value": symbol}}],
        "organism": {"taxonId": 9606},
        "sequence": {"value": sequence},
        "uniProtKBCrossReferences": [cross_reference(*reference) for reference in references],
    }


def cross_reference(database, id, details=()):
    properties = [{"key": key, "value": value} for key, value in dict(details).items()]
    return {"database": database, "id": id, "properties": properties}


class Stubs:
    def __init__(self):
        #: By accession: UniProt's JSON, InterPro's results, QuickGO's rows, and NCBI's XML.
        self.entries, self.domains, self.annotations, self.proteins = {}, {}, {}, {}
        #: By gene number: a summary, and an Entrezgene element.
        self.genes, self.gene_records = {}, {}
        #: By id: a name, an aspect and a list of (relation, parent); a title and its proteins.
        self.terms, self.structures = {}, {}
        #: By sequence: a list of (accession, length, identical residues, bits, PSI-BLAST round).
        self.homologs = {}
        #: By sequence: CD-Search's rows without the query; InterPro's ready and scanned matches.
        self.cdd, self.matches, self.scans = {}, {}, {}
        self.files = {
            "cog-24.def.tab": "COG0001\tH\tAn aminotransferase\n",
            "cog-24.fun.tab": "H\tFCFCDC\tCoenzyme transport and metabolism\n",
        }
        self._jobs = []

    def usual(self, asked):
        for pattern, answer in {
            r"rest\.uniprot\.org/uniprotkb/(.+)": self._uniprot,
            r"eutils/(\w+)\.fcgi": self._entrez,
            r"interpro/api/entry/(.+)": self._interpro,
            r"interpro/matches/api/matches": self._matches,
            r"QuickGO/services/ontology/go/terms/([^/]+)": self._terms,
            r"QuickGO/services/annotation/search": self._annotations,
            r"Blast\.cgi": self._blast,
            r"bwrpsb\.cgi": self._cd_search,
            r"services/rest/(\w+)/(\w+)/?([^/]*)/?(.*)": self._ebi_job,
            r"COG2024/data/(.+)": lambda _, name: self.files[name],
            r"search\.rcsb\.org": self._rcsb_search,
            r"data\.rcsb\.org": self._rcsb_data,
        }.items():
            if found := re.search(pattern, asked.url):
                return answer(asked, *found.groups())
        return 404

    def _uniprot(self, asked, path):
        if path == "accessions":
            found = [self.entries.get(name) for name in asked.fields["accessions"].split(",")]
        elif path == "search":
            found = [e for e in self.entries.values() if _is_found(e, asked.fields["query"])]
        else:
            return self.entries.get(path.removesuffix(".json"), 404)
        return 200, {"X-UniProt-Release": "2026_04"}, {"results": list(filter(None, found))}

    def _entrez(self, asked, utility):
        is_gene, ids = asked.fields["db"] == "gene", asked.fields.get("id", "").split(",")
        if utility == "esearch":
            term = asked.fields["term"].upper()
            ids = [id for id, g in self.genes.items() if is_gene and f"{g['name']}[GENE" in term]
            return {"esearchresult": {"count": str(len(ids)), "retstart": "0", "idlist": ids}}
        if utility == "esummary":
            unknown = {"error": "cannot get document summary"}
            return {"result": {"uids": ids, **{id: self.genes.get(id, unknown) for id in ids}}}
        root, known = ("Entrezgene-Set", self.gene_records) if is_gene else ("GBSet", self.proteins)
        return f"<{root}>{''.join(known.get(id, '') for id in ids)}</{root}>"

    def _interpro(self, _, path):
        name = path.rpartition("/")[2]
        if "/protein/" in path:
            return {"next": None, "results": self.domains[name]} if name in self.domains else 204
        known = (r["metadata"] for results in self.domains.values() for r in results)
        return next(({"metadata": m} for m in known if m["accession"] == name), 204)

    def _matches(self, asked):
        known = {md5(sequence).upper(): matches for sequence, matches in self.matches.items()}
        results = [
            {"md5": digest, "found": digest in known, "matches": known.get(digest, [])}
            for digest in asked.json["md5"]
        ]
        return {"results": results}

    def _terms(self, _, ids):
        def ancestors(id):
            return {id}.union(*(ancestors(parent) for _, parent in self.terms[id][2]))

        children = {}
        for id, (*_, parents) in self.terms.items():
            for relation, parent in parents:
                children.setdefault(parent, []).append({"id": id, "relation": relation})
        results = [
            dict(zip(("name", "aspect"), self.terms[id], strict=False))
            | {"id": id, "children": children.get(id, []), "ancestors": sorted(ancestors(id))}
            for id in ids.split(",")
            if id in self.terms
        ]
        return {"numberOfHits": len(results), "results": results}

    def _annotations(self, asked):
        names, term = asked.fields.get("geneProductId", "").split(","), asked.fields.get("goId")
        rows = [
            row
            for name, own in self.annotations.items()
            for row in own
            if name in names or row["goId"] == term
        ]
        size, page = int(asked.fields["limit"]), int(asked.fields["page"])
        return {
            "numberOfHits": len(rows),
            "results": rows[(page - 1) * size : page * size],
            "pageInfo": {"current": page, "total": -(-len(rows) // size)} if rows else None,
        }

    def _submit(self, fasta, **more):
        self._jobs.append({"queries": re.findall(r">(\S+)\n(\w+)", fasta), "polls": 0, **more})
        return len(self._jobs) - 1

    def _poll(self, id):
        """Give a job, and whether it is done, which it is not at the first time of asking."""
        job = self._jobs[int(re.search(r"\d+$", id)[0])]
        job["polls"] += 1
        return job, job["polls"] > 1

    def _blast(self, asked):
        page = "<html><!--QBlastInfoBegin\n    {}\nQBlastInfoEnd\n--></html>"
        if asked.fields["CMD"] == "Put":
            return page.format(f"RID = R{self._submit(asked.fields['QUERY'])}\n    RTOE = 1")
        job, is_done = self._poll(asked.fields["RID"])
        if not is_done:
            return page.format("Status=WAITING")
        reports = "".join(
            f"<BlastOutput2><program>blastp</program><db>swissprot</db><Search>"
            f"<query-id>Query_{number}</query-id><query-title>{name}</query-title>"
            + "".join(
                f"<Hit><HitDescr><id>sp|{accession}.1|</id></HitDescr><len>{length}</len><Hsp>"
                f"<bit-score>{bits}</bit-score><evalue>1e-50</evalue><identity>{same}</identity>"
                f"<align-len>{len(sequence)}</align-len></Hsp></Hit>"
                for accession, length, same, bits, round in self.homologs.get(sequence, ())
                if round == 1
            )
            + "</Search></BlastOutput2>"
            for number, (name, sequence) in enumerate(job["queries"], 1)
        )
        return f'<BlastXML2 xmlns="http://www.ncbi.nlm.nih.gov">{reports}</BlastXML2>'

    def _cd_search(self, asked):
        if "queries" in asked.fields:
            return f"#cdsid\tQM3-{self._submit(asked.fields['queries'])}\n#status\t3\n"
        job, is_done = self._poll(asked.fields["cdsid"])
        if not is_done:
            return "#status\t3\tmsg\tJob is still running\n"
        rows = (
            f"Q#{number} - >{name}\t{row}\n"
            for number, (name, sequence) in enumerate(job["queries"], 1)
            for row in self.cdd.get(sequence, ())
        )
        return f"#status\t0\n#status\tsuccess\n\n{HEADER}{''.join(rows)}"

    def _ebi_job(self, asked, tool, action, id, format):
        if action == "run":
            round = 2 if "previousjobid" in asked.fields else 1
            return f"{tool}-R1-{self._submit(asked.fields['sequence'], round=round)}"
        job, is_done = self._poll(id)
        if action == "status":
            return "FINISHED" if is_done else "RUNNING"
        ((_, sequence),) = job["queries"]
        if tool != "psiblast":
            return {"results": [{"matches": self.scans.get(sequence, [])}]}
        hits = [
            {
                "hit_acc": accession,
                "hit_len": length,
                "hit_hsps": [
                    {
                        "hsp_expect": 1e-50,
                        "hsp_bit_score": bits * job["round"],
                        "hsp_identity": 100 * same / len(sequence),
                        "hsp_align_len": len(sequence),
                    }
                ],
            }
            for accession, length, same, bits, round in self.homologs.get(sequence, ())
            if round <= job["round"]
        ]
        return {"hits": hits} if format == "json" else "\n".join(hit["hit_acc"] for hit in hits)

    def _rcsb_search(self, asked):
        wanted = asked.json["query"]["parameters"]["value"]
        ids = [id for id, (_, proteins) in self.structures.items() if set(proteins) & set(wanted)]
        start, rows = asked.json["request_options"]["paginate"].values()
        hits = [{"identifier": id} for id in ids[start : start + rows]]
        return {"total_count": len(ids), "result_set": hits} if ids else 204

    def _rcsb_data(self, asked):
        def described(id):
            title, proteins = self.structures[id]
            names = {
                "reference_sequence_identifiers": [{"database_accession": p} for p in proteins]
            }
            entities = [{"rcsb_polymer_entity_container_identifiers": names}]
            return {"rcsb_id": id, "struct": {"title": title}, "polymer_entities": entities}

        ids = re.findall(r'"(\w{4})"', asked.json["query"])
        return {"data": {"entries": [described(id) for id in ids if id in self.structures]}}


def _is_found(entry, query):
    if ("reviewed:true" in query) != ("Swiss-Prot" in entry["entryType"]):
        return False
    terms = {f"gene_exact:{gene['geneName']['value']}".lower() for gene in entry.get("genes", ())}
    for reference in entry.get("uniProtKBCrossReferences", ()):
        terms.add(f"xref:{reference['database']}-{reference['id'].partition('.')[0]}".lower())
    return not terms.isdisjoint(re.findall(r"[^\s()]+", query.lower()))
