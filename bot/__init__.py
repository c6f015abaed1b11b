"""The Discord side: commands in, messages out, and the database between them."""
