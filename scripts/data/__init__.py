"""The corpora, and what each training stage reads of them."""
