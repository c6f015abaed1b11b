"""How a campaign holds its records in memory: tables with indexes, and results kept until one is written."""
