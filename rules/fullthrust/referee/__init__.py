"""Fighting a Full Thrust battle from sealed sheets: everyone fires at what they see, and then moves."""
