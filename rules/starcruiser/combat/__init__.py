"""Lasers, missiles and drones, and damage control."""
