"""From word vectors to scored spans, and the losses that teach it."""
