"""How well a pipeline is taught from few examples, by human labels."""
