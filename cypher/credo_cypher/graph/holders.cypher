SHOW TRANSACTIONS YIELD metaData
WHERE metaData.credo_lock = $id
RETURN count(*) AS holders
