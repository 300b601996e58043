<?xml version="1.0"?>
<BlastXML2 xmlns="http://www.ncbi.nlm.nih.gov">
<BlastOutput2><report><Report><program>blastp</program><results><Results><search><Search>
  <query-id>Query_1</query-id><query-title>q1 a query</query-title>
  <hits><Hit>
    <description><HitDescr><id>sp|P04637.4|</id><title>p53</title></HitDescr></description>
    <hsps><Hsp><bit-score>50.1</bit-score><evalue>1e-10</evalue><query-from>1</query-from><query-to>20</query-to><hit-from>101</hit-from><hit-to>120</hit-to><identity>17</identity><align-len>20</align-len></Hsp>
      <Hsp><bit-score>20.0</bit-score><evalue>0.5</evalue><query-from>21</query-from><query-to>30</query-to><hit-from>1</hit-from><hit-to>10</hit-to><identity>5</identity><align-len>10</align-len></Hsp></hsps>
  </Hit></hits>
</Search></search></Results></results></Report></report></BlastOutput2>
<BlastOutput2><report><Report><program>blastp</program><results><Results><search><Search>
  <query-id>Query_2</query-id><query-title>sp|Q00987|MDM2_HUMAN</query-title>
  <hits><Hit>
    <description><HitDescr><id>ref|NP_000537.3|</id><title>p53</title></HitDescr></description>
    <hsps><Hsp><bit-score>1200</bit-score><evalue>0</evalue><query-from>1</query-from><query-to>20</query-to><hit-from>1</hit-from><hit-to>20</hit-to><identity>20</identity><align-len>20</align-len></Hsp></hsps>
  </Hit></hits>
</Search></search></Results></results></Report></report></BlastOutput2>
</BlastXML2>
