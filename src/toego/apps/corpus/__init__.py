"""Corpus runs: streamed, parallel and resumable."""
