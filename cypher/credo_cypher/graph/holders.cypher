// The transactions that hold a lock, wait for it, or do work under it.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData[$tag] IS NOT NULL
RETURN count(*) AS transactions
