"""Names what each tile shows: its letter, star and digit."""
