"""Results made ready for any front end: Pillow pictures, JSON records and shared wording."""
