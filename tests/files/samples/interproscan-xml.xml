<?xml version="1.0" encoding="UTF-8"?>
<protein-matches xmlns="https://ftp.ebi.ac.uk/pub/software/unix/iprscan/5/schemas" interproscan-version="5.69-101.0">
  <protein>
    <sequence md5="00000000000000000000000000000000">MEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEEPQSDPSVMEE</sequence>
    <xref id="q1" name="q1"/>
    <xref id="q2" name="q2"/>
    <matches>
      <hmmer3-match evalue="1.0E-60" score="200.0">
        <signature ac="PF00870" desc="P53 DNA-binding domain" name="P53">
          <entry ac="IPR011615" desc="p53, DNA-binding domain"><go-xref db="GO" id="GO:0000976"/></entry>
          <signature-library-release library="PFAM" version="37.0"/>
        </signature>
        <locations>
          <hmmer3-location evalue="0.02" start="300" end="330"/>
          <hmmer3-location evalue="1.1E-59" start="100" end="288"/>
        </locations>
      </hmmer3-match>
      <profilescan-match>
        <signature ac="PS50000" desc="A profile"><signature-library-release library="PROSITE_PROFILES"/></signature>
        <locations><profilescan-location score="17.9" start="5" end="40"/></locations>
      </profilescan-match>
      <coils-match>
        <signature ac="Coil"><signature-library-release library="COILS"/></signature>
        <locations><coils-location start="1" end="20"/></locations>
      </coils-match>
    </matches>
  </protein>
</protein-matches>
