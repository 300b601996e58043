"""Compares sequences with the loaded sequences and HMMs."""
