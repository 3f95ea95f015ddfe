"""Score recipes and finished pipelines."""
