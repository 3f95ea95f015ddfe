"""Write the docs' tables and plots from metrics/, so that no figure is copied by hand."""
