from tests.benchmarks.vector import fought


def test_a_cadet_under_vector_movement_beats_a_fleet_that_holds():
    assert fought("cadet", "none", "vector", 8)["won"]
