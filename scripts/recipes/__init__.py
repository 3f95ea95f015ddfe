"""How the pipelines are trained."""
