"""Firing charts and damage tables."""
