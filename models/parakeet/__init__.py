"""Parakeet CTC 0.6B, by NVIDIA and Suno.ai, under CC BY 4.0. It is converted to int8 here."""
