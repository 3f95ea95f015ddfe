"""Backbones in torch and ONNX, which give each word a vector."""
