"""Many balls in a box. Physics never draws, and numba loads with the first BallWorld."""

from glsim.physics.world import BallWorld

__all__ = ["BallWorld"]
