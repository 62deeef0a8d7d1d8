"""The page for phones and browsers: a thin front end over `play`."""
