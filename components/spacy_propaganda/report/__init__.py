"""The HTML report, and marked texts in notebooks."""
