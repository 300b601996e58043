<?xml version="1.0" encoding="UTF-8"?>
<uniprot xmlns="http://uniprot.org/uniprot">
<entry dataset="Swiss-Prot">
  <accession>P04637</accession>
  <accession>Q15086</accession>
  <accession>Q15087</accession>
  <name>P53_HUMAN</name>
  <protein>
    <recommendedName><fullName evidence="2">Cellular tumor antigen p53</fullName><ecNumber evidence="1">3.1.11.2</ecNumber></recommendedName>
    <alternativeName><fullName>Phosphoprotein p53</fullName></alternativeName>
  </protein>
  <gene><name type="primary">TP53;1</name><name type="synonym">P53</name><name type="synonym">LFS1</name></gene>
  <organism><name type="scientific">Homo sapiens</name><dbReference type="NCBI Taxonomy" id="9606"/>
    <lineage><taxon>Eukaryota</taxon><taxon>Metazoa</taxon><taxon>Homo</taxon></lineage></organism>
  <comment type="disease"><disease><dbReference type="MIM" id="999999"/></disease></comment>
  <comment type="function"><text>See DR   lines and https://example.org//</text></comment>
  <comment type="function"><molecule>Isoform 2</molecule><text>Binds alpha- and beta-tubulin in a dose-dependent way.</text></comment>
  <comment type="catalytic activity">
    <reaction><text>ATP + H2O = ADP + phosphate + H(+)</text><dbReference type="Rhea" id="RHEA:13065"/><dbReference type="EC" id="3.1.11.2"/></reaction>
    <physiologicalReaction><dbReference type="Rhea" id="RHEA:13066"/></physiologicalReaction>
  </comment>
  <comment type="pathway"><text>Purine metabolism; ADP from ATP: step 1/1.</text></comment>
  <comment type="disease"><disease><name>Li-Fraumeni syndrome</name><dbReference type="MIM" id="151623"/></disease></comment>
  <comment type="similarity"><text>In the N-terminal section; belongs to the p53 family.</text></comment>
  <comment type="caution"><text>Too short.</text></comment>
  <comment type="alternative products"><isoform><sequence type="displayed"/></isoform></comment>
  <dbReference type="EC" id="3.1.11.2"/>
  <dbReference type="EMBL" id="X02469"><property type="protein sequence ID" value="CAA26306.1"/></dbReference>
  <dbReference type="EMBL" id="X02470"><property type="protein sequence ID" value="CAA26307.1"/><property type="status" value="ALT_FRAME"/></dbReference>
  <dbReference type="EMBL" id="X02471"><property type="status" value="NOT_ANNOTATED_CDS"/></dbReference>
  <dbReference type="RefSeq" id="NP_000537.3"><molecule id="P04637-1"/></dbReference>
  <dbReference type="PDB" id="1TUP"/>
  <dbReference type="STRING" id="9606.ENSP00000269305"/>
  <dbReference type="GeneID" id="7157"/>
  <dbReference type="KEGG" id="hsa:7157"/>
  <dbReference type="MIM" id="151623"><property type="type" value="phenotype"/></dbReference>
  <dbReference type="MIM" id="191170"><property type="type" value="gene"/></dbReference>
  <dbReference type="GO" id="GO:0003677"><property type="evidence" value="ECO:0000314"/><property type="project" value="UniProtKB"/></dbReference>
  <dbReference type="Pfam" id="PF00870"><property type="entry name" value="P53"/></dbReference>
  <dbReference type="eggNOG" id="ENOG502QVY3"/>
  <dbReference type="HGNC" id="HGNC:11998"><property type="gene designation" value="TP53"/></dbReference>
  <proteinExistence type="evidence at transcript level"/>
  <feature type="signal peptide"><location><begin position="1"/><end status="unknown"/></location></feature>
  <feature type="domain" description="DNA-binding"><location><begin position="1"/><end position="20"/></location></feature>
  <feature type="binding site"><location><position position="7"/></location><ligand><name>Zn(2+)</name></ligand></feature>
  <feature type="active site"><location sequence="P04637-2"><position position="9"/></location></feature>
  <feature type="helix"><location><begin position="3"/><end position="6"/></location></feature>
  <evidence type="ECO:0000269" key="1"><source><dbReference type="PubMed" id="1"/></source></evidence>
  <evidence type="ECO:0000305" key="2"/>
  <sequence fragment="single" length="26">MEEPQSDPSVEPPLSQETFSDLWKLL</sequence>
</entry>
</uniprot>
