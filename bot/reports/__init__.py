"""Refereed battles told as news: a short public post, and the Details behind it."""
