"""Wrong words in the right spelling: an argument parser, a wordnet, tree cuts and confusion rules."""
