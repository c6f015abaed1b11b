"""What a battle on the star map is fought for, and on what table."""
