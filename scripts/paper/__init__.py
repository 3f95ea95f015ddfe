"""The systems and tables of the FPAI paper."""
