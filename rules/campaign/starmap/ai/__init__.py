"""The computer player on the star map."""
