"""Workflow steps. Run them with `spacy project run`."""
