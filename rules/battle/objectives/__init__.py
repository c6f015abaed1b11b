"""What a refereed battle is fought for, and its score."""
