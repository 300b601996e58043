LOCUS       NP_000537                 26 aa            linear   PRI 31-JAN-2024
DEFINITION  cellular tumor antigen p53
            isoform a [Homo sapiens].
ACCESSION   NP_000537 XP_000002
VERSION     NP_000537.3
COMMENT     REVIEWED REFSEQ: This record has been curated.
FEATURES             Location/Qualifiers
     source          1..26
                     /organism="Homo sapiens"
                     /db_xref="taxon:9606"
     Protein         1..26
                     /product="antigen ""p53"""
                     /EC_number="3.1.11.2"
                     /GO_function="GO:0003677 - DNA binding [Evidence
                     IEA]"
     Region          <6..>25
                     /note="P53 DNA-binding domain;
                     pfam00870"
                     /db_xref="CDD:459972"
     Site            bond(3,9)
                     /db_xref="CDD:176262"
     CDS             1..26
                     /gene="TP53"
                     /db_xref="GeneID:7157"
ORIGIN
        1 meepqsdpsv epplsqetfs dlwkll
//
