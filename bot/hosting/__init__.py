"""For whoever runs the bot: backups, checks and logs."""
