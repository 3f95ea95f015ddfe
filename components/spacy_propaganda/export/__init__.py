"""Quantisation and the ONNX graph."""
