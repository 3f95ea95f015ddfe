"""Encoders, heads, losses and decoding."""
