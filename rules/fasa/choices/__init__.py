"""What a FASA ship may do now, for the console."""
