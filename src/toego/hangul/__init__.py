"""Syllables and jamo, and normalised text with its offset map."""
