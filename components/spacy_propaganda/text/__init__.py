"""From Docs to wordpieces, and from word probabilities to spans. No torch."""
