"""Files to records to Docs, and back."""
