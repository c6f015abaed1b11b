"""Boarding: parties landed on an enemy, their fight, and the capture of the ship."""
