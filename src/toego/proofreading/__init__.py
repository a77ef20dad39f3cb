"""Findings, the Checker, the rule catalogue and the judge."""
