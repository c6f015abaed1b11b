"""Cloaks and scans."""
