"""The Sa'Vasku's weapons."""
