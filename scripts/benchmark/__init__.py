"""Time the bundled pipelines beside their peers, in one run and on the same texts."""
