"""Exports of X, Telegram and Reddit, as posts with a whole text, an id, an author and a date."""
