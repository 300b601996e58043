<?xml version="1.0" encoding="UTF-8"?>
<UniRef50 xmlns="http://uniprot.org/uniref" releaseDate="2024-01-24" version="2024_01">
<entry id="UniRef50_Q00001" updated="2024-01-24">
<name>Cluster: Small kinase</name>
<property type="member count" value="3"/>
<representativeMember>
<dbReference type="UniProtKB ID" id="Q00001_MOUSE">
<property type="UniProtKB accession" value="Q00001"/>
<property type="protein name" value="Small kinase"/>
<property type="NCBI taxonomy" value="10090"/>
</dbReference>
<sequence length="16">
MKVLAAGIWD
EHRSTY
</sequence>
</representativeMember>
<member>
<dbReference type="UniProtKB ID" id="KIN_HUMAN">
<property type="UniProtKB accession" value="P00002"/>
<property type="UniProtKB accession" value="P00009"/>
</dbReference>
</member>
<member>
<dbReference type="UniParc ID" id="UPI0000000001"/>
</member>
</entry>
</UniRef50>
