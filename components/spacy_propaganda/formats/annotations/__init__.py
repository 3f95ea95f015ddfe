"""Labelled texts from annotation tools and corpora."""
