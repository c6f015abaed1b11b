"""Teammates, absence, pings and disputes."""
