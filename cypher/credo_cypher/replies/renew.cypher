// Notes when these replies came, and gives what was known of each before.
UNWIND $times AS time
MERGE (mark:Credo {id: $key + '/' + time[0]})
SET mark.reply = time[0], mark.fetched = time[1]
RETURN properties(mark) AS mark
