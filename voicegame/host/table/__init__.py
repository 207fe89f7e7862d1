"""What is known of the table, apart from any game: its choices, settings, records and names."""
