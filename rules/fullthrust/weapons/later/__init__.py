"""Project Continuum's guns, spinal mounts and rocket pods."""
