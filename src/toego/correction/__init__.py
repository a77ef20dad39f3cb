"""The statistical corrector of spacing and spelling."""
