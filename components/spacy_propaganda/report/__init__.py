"""Show spans: in a notebook, in an HTML report and on a local page."""
