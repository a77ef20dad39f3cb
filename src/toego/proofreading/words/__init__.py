"""Errors that belong to particular words: listed misspellings, chat spellings and the user's preferred terms."""
