"""Batching, calibration and export."""
