"""Files to rows with their line numbers, and finding a row by name. Knows no column's meaning."""
