"""Corpus readers, one trainer a model part, and evaluation."""
