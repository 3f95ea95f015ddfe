"""Users' files of texts, as records."""
