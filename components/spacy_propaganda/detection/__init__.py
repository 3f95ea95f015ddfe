"""Run a pipeline over any number of records."""
