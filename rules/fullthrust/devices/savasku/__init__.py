"""The Sa'Vasku's orders, and what their pods and wombs do each turn."""
