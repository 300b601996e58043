SHOW CONSTRAINTS YIELD name, createStatement
RETURN name, createStatement AS statement
