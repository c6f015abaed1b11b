"""Answering slash commands, buttons and modals."""
