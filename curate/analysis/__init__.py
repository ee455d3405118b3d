"""Scores, statistics, tables and figures."""
