"""The morphological analyser."""
