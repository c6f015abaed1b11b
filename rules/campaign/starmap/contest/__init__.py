"""What keeps a season open to its end: rising pay, aid, relief, latecomers and an early finish."""
