"""For whoever runs the bot: serving, backups, checks and logs."""
