"""The language norms as rules: commented data in data/, and the engine that runs it. See docs/rules.md."""
