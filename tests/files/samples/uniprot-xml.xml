<?xml version="1.0" encoding="UTF-8"?>
<uniprot xmlns="http://uniprot.org/uniprot">
<entry dataset="Swiss-Prot">
  <accession>P04637</accession>
  <accession>Q15086</accession>
  <accession>Q15087</accession>
  <name>P53_HUMAN</name>
  <protein>
    <recommendedName><fullName>Cellular tumor antigen p53</fullName><ecNumber>3.1.11.2</ecNumber></recommendedName>
    <alternativeName><fullName>Phosphoprotein p53</fullName></alternativeName>
  </protein>
  <gene><name type="primary">TP53;1</name><name type="synonym">P53</name><name type="synonym">LFS1</name></gene>
  <organism><name type="scientific">Homo sapiens</name><dbReference type="NCBI Taxonomy" id="9606"/></organism>
  <comment type="disease"><disease><dbReference type="MIM" id="999999"/></disease></comment>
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
  <dbReference type="Pfam" id="PF00870"/>
  <sequence length="26">MEEPQSDPSVEPPLSQETFSDLWKLL</sequence>
</entry>
</uniprot>
