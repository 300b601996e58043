<?xml version="1.0"?>
<!DOCTYPE BlastOutput PUBLIC "-//NCBI//NCBI BlastOutput/EN" "NCBI_BlastOutput.dtd">
<BlastOutput>
  <BlastOutput_program>blastp</BlastOutput_program>
  <BlastOutput_iterations>
    <Iteration>
      <Iteration_query-ID>Query_1</Iteration_query-ID>
      <Iteration_query-def>q1 a query</Iteration_query-def>
      <Iteration_hits>
        <Hit>
          <Hit_id>gnl|BL_ORD_ID|0</Hit_id>
          <Hit_def>sp|P04637|P53_HUMAN p53, with &gt;80 residues</Hit_def>
          <Hit_hsps>
            <Hsp><Hsp_bit-score>50.1</Hsp_bit-score><Hsp_evalue>1e-10</Hsp_evalue><Hsp_query-from>1</Hsp_query-from><Hsp_query-to>20</Hsp_query-to><Hsp_hit-from>101</Hsp_hit-from><Hsp_hit-to>120</Hsp_hit-to><Hsp_identity>17</Hsp_identity><Hsp_align-len>20</Hsp_align-len></Hsp>
            <Hsp><Hsp_bit-score>20.0</Hsp_bit-score><Hsp_evalue>0.5</Hsp_evalue><Hsp_query-from>21</Hsp_query-from><Hsp_query-to>30</Hsp_query-to><Hsp_hit-from>1</Hsp_hit-from><Hsp_hit-to>10</Hsp_hit-to><Hsp_identity>5</Hsp_identity><Hsp_align-len>10</Hsp_align-len></Hsp>
          </Hit_hsps>
        </Hit>
      </Iteration_hits>
    </Iteration>
    <Iteration>
      <Iteration_query-ID>sp|Q00987|MDM2_HUMAN</Iteration_query-ID>
      <Iteration_query-def>Mdm2</Iteration_query-def>
      <Iteration_hits>
        <Hit>
          <Hit_id>ref|NP_000537.3|</Hit_id>
          <Hit_def>p53</Hit_def>
          <Hit_hsps>
            <Hsp><Hsp_bit-score>1200</Hsp_bit-score><Hsp_evalue>0</Hsp_evalue><Hsp_query-from>1</Hsp_query-from><Hsp_query-to>20</Hsp_query-to><Hsp_hit-from>1</Hsp_hit-from><Hsp_hit-to>20</Hsp_hit-to><Hsp_identity>20</Hsp_identity><Hsp_align-len>20</Hsp_align-len></Hsp>
          </Hit_hsps>
        </Hit>
      </Iteration_hits>
    </Iteration>
  </BlastOutput_iterations>
</BlastOutput>
