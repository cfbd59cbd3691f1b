"""The same scene in glsim, pymunk and Box2D v3, each behind `step()` and `positions()`.

The peers get the scene in units where a ball is about a metre across, as their manuals ask, with
no friction, no spin and no sleeping. Their settings are the fastest found; for the pile, the
fastest that came near glsim's overlap. A second thread did not make pymunk faster.
"""

from dataclasses import dataclass, field

import numpy as np

from glsim.physics import BallWorld
from tests.physics.scenes import DT

RESTITUTION, WALL_RESTITUTION = 0.5, 0.7
# Thick rectangles (left, bottom, right, top) around the box: floor, two walls, lid.
WALLS = [(-2, -2, 2, -1), (-2, -1, -1, 2), (1, -1, 2, 2), (-1, 1, 1, 2)]


@dataclass
class Scene:
    """The balls and the box that each engine starts from."""

    positions: np.ndarray
    radii: np.ndarray
    velocities: np.ndarray
    gravity: float
    lid: bool
    pegs: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))  # as wide as a ball

    @property
    def scale(self):
        return 0.5 / self.radii.mean()

    def scaled_balls(self):
        arrays = (self.positions, self.radii, self.velocities)
        return zip(*((array * self.scale).tolist() for array in arrays), strict=True)

    def scaled_walls(self):
        for left, bottom, right, top in (np.array(WALLS[: 3 + self.lid]) * self.scale).tolist():
            yield [(left, bottom), (right, bottom), (right, top), (left, top)]


class Glsim:
    """The scene in a BallWorld."""

    def __init__(self, scene):
        self.world = BallWorld(
            scene.positions,
            scene.radii,
            scene.velocities,
            gravity=(0, scene.gravity),
            lid=scene.lid,
        )
        if len(scene.pegs):
            self.world.add_wall(scene.pegs, scene.pegs, scene.radii.mean())

    def step(self):
        self.world.step(DT)

    def positions(self):
        return self.world.positions


class Pymunk:
    """The scene in pymunk, scaled so that a ball is about 1 wide."""

    def __init__(self, scene, substeps=1, iterations=10, cell=None):
        import pymunk

        self.scale, self.substeps = scene.scale, substeps
        self.space = space = pymunk.Space()
        space.gravity = (0, scene.gravity * scene.scale)
        space.iterations = iterations
        space.collision_slop = 0.005
        if cell:
            space.use_spatial_hash(cell, 10 * len(scene.radii))
        # pymunk multiplies the two shapes' elasticities.
        for corners in scene.scaled_walls():
            wall = pymunk.Poly(space.static_body, corners)
            wall.elasticity = WALL_RESTITUTION / RESTITUTION**0.5
            space.add(wall)
        for centre in (scene.pegs * scene.scale).tolist():
            peg = pymunk.Circle(space.static_body, 0.5, centre)
            peg.elasticity = WALL_RESTITUTION / RESTITUTION**0.5
            space.add(peg)
        self.bodies = []
        for position, radius, velocity in scene.scaled_balls():
            body = pymunk.Body(radius**2, float("inf"))
            body.position, body.velocity = position, velocity
            circle = pymunk.Circle(body, radius)
            circle.elasticity = RESTITUTION**0.5
            space.add(body, circle)
            self.bodies.append(body)

    def step(self):
        for _ in range(self.substeps):
            self.space.step(DT / self.substeps)

    def positions(self):
        return np.array([body.position for body in self.bodies]) / self.scale


class Box2D:
    """The scene in Box2D v3, scaled so that a ball is about 1 wide."""

    def __init__(self, scene, substeps=1, threads=2, damping=10.0):
        import pyb2d3 as b2

        self.scale, self.substeps = scene.scale, substeps
        self.world = world = b2.World(
            thread_pool=b2.ThreadPool(threads),
            gravity=(0, scene.gravity * scene.scale),
            maximum_linear_speed=1e5,
            # Slower impacts do not bounce, which a pile needs; a gas has none to spare.
            restitution_threshold=scene.scale if scene.gravity else 0.0,
        )
        world.sleeping_enabled = world.continuous_enabled = False
        # Box2D lowers the contact frequency to the most that its substep allows.
        world.set_contact_tuning(1e6, damping, scene.scale)

        def material(restitution):  # of two restitutions, Box2D takes the larger
            surface = b2.surface_material(friction=0.0, restitution=restitution)
            return b2.shape_def(material=surface, density=1.0)

        ground = world.create_static_body()
        for corners in scene.scaled_walls():
            polygon = b2.polygon(points=np.array(corners, np.float32))
            ground.create_shape(material(WALL_RESTITUTION), polygon)
        self.bodies, ball = b2.Bodies(), material(RESTITUTION)
        for position, radius, velocity in scene.scaled_balls():
            body = world.create_dynamic_body(
                position=tuple(position), linear_velocity=tuple(velocity), fixed_rotation=True
            )
            body.create_shape(ball, b2.circle(radius=radius))
            self.bodies.append(body)

    def step(self):
        self.world.step(DT, self.substeps)

    def positions(self):
        return np.asarray(self.bodies.get_positions(), np.float64) / self.scale
