"""The wording of Project Continuum's defences."""
