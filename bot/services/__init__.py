"""What runs behind the commands: campaigns, deadlines and public posts."""
