class InputError(ValueError):
    """A fault in what the user gave us. Commands print the message without a traceback."""
