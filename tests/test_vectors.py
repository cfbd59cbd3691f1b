import cmath
import copy
import dataclasses
import doctest
import math
import pickle
import random
from types import SimpleNamespace

import numpy as np
import pytest
from pyglm import glm

from glsim import RGB, Colors, colors, touchingPairs, vec2, vec3, vectors
from glsim.support import triples
from glsim.support.members import declared_members


def test_arithmetic_agrees_with_numpy():
    rng = random.Random(1)
    for kind, size in ((vec2, 2), (vec3, 3)) * 100:
        a, b = (np.array([rng.uniform(-9, 9) for _ in range(size)]) for _ in range(2))
        u, v, s = kind(*a), kind(b), rng.uniform(0.1, 5)
        pairs = [(u + v, a + b), (u - v, a - b), (u * s, a * s), (s * u, s * a), (u / s, a / s)]
        for ours, theirs in [*pairs, (-u, -a), (tuple(a) - v, a - b)]:
            assert type(ours) is kind
            assert list(ours) == list(theirs)
        assert u.getDotProduct(v) == pytest.approx(a @ b)
        assert u.getMagnitude() == pytest.approx(np.linalg.norm(a))


def test_components_are_doubles_whatever_went_in():
    for v in (vec2(), vec2(1, 2), vec2(glm.vec2(1, 2)), np.float32(2) * vec2(np.float32([1, 2]))):
        assert type(v) is vec2
        assert (type(v.x), type(v.y)) == (float, float)
    assert vec2() == (0, 0)


def test_indexing_and_printing():
    v = vec2(0.5, -2)
    v[1] = 3
    assert (v[0], v.y, str(v), f"{v:.2f}") == (0.5, 3.0, "0.5 3", "0.50 3.00")
    assert (vec3(1, 2, 3).b, str(vec3(1, 2, 3))) == (3.0, "1 2 3")


def test_dividing_by_zero_gives_inf_or_nan():
    assert vec2(1, -1) / 0 == (math.inf, -math.inf)
    assert all(map(math.isnan, [*(vec2() / 0.0), *(vec3() / 0.0)]))


@pytest.mark.parametrize("arguments", [("1", "2"), (1.0,), ((1, 2, 3),), (None, 1)])
def test_a_wrong_vec2_says_what_it_needs(arguments):
    with pytest.raises(TypeError, match="two numbers"):
        vec2(*arguments)


@pytest.mark.parametrize("value", [vec2(1, 2), vec3(1, 2, 3), RGB(0.1, 0.2, 0.3, 0.4)])
def test_no_operator_or_copy_changes_another_name(value):
    before, alias = repr(value), value
    alias += value
    alias = value
    alias *= 3
    for twin in (value.copy(), copy.copy(value), pickle.loads(pickle.dumps(value))):
        assert twin == value
        twin[0] = 9
    assert repr(value) == before


class Tank:
    center = vec2(1, 2)
    color = Colors.red


def test_a_member_belongs_to_each_instance():
    a, b = Tank(), Tank()
    a.center.x += 5
    a.color.g = 1.0
    assert (a.center, b.center, Tank.center) == ((6, 2), (1, 2), (1, 2))
    assert (a.color, b.color) == (Colors.yellow, Colors.red)


def test_the_tank_does_not_jump_when_it_fires():
    tank, bullet = Tank(), Tank()
    bullet.center = tank.center
    bullet.center.x += 0.2
    before = tank.center
    tank.center += vec2(1, 1)
    assert (before, tank.center, bullet.center) == ((1, 2), (2, 3), (1.2, 2))


def test_assigning_to_a_member_changes_no_vector_that_was_read_from_it():
    tank, trail = Tank(), []
    for step in range(5):
        tank.center += vec2(1, 0)
        if step % 2:
            trail.append(tank.center)
    twin = copy.copy(tank)
    tank.center = vec2()
    assert (trail, twin.center) == ([(3, 2), (5, 2)], (6, 2))


def test_a_member_converts_a_pair_and_refuses_the_rest():
    tank = Tank()
    tank.center = (3, 4)
    with pytest.raises(TypeError, match=r"Tank\.center is declared as vec2 .* 'here'"):
        tank.center = "here"
    assert tank.center.getMagnitude() == 5


def test_members_work_in_dataclasses():
    @dataclasses.dataclass
    class Body:
        pos: vec2 = vec2(1, 1)  # noqa: RUF009

    Body().pos.x = 7
    assert (Body().pos, Body((2, 3)).pos) == (vec2(1, 1), vec2(2, 3))


def test_a_vec2_is_a_pair_beside_numpy_arrays():
    positions, v = np.ones((3, 2)), vec2(1, 2)
    assert (positions - v).tolist() == (-(v - positions)).tolist() == [[0, -1]] * 3
    same = positions
    positions += v
    assert same.tolist() == [[2, 3]] * 3
    assert (v + np.ones(2), np.ones(2) - v, sum([v, v])) == (vec2(2, 3), vec2(0, -1), vec2(2, 4))


def test_the_geometry_agrees_with_complex_numbers():
    rng = random.Random(2)
    for _ in range(200):
        a, b = (complex(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(2))
        u, v, degrees = vec2(a.real, a.imag), vec2(b.real, b.imag), rng.uniform(-900, 900)
        assert complex(*u.getNormalized()) == pytest.approx(a / abs(a))
        assert u.getDistance(v) == u.getDistance(tuple(v)) == pytest.approx(abs(a - b))
        assert u.getAngle() == pytest.approx(math.degrees(cmath.phase(a)))
        turned = a * cmath.rect(1, math.radians(degrees))
        assert complex(*u.getRotated(degrees)) == pytest.approx(turned)
        assert u.getCrossProduct(v) == pytest.approx((a.conjugate() * b).imag)


def test_the_geometry_at_its_edges():
    assert (vec2().getNormalized(), vec2().getAngle(), (-vec2()).getAngle()) == ((0, 0), 0, 0)
    assert (-vec2(1, 0)).getAngle() == 180
    turns = [vec2(2, 1).getRotated(degrees) for degrees in (0, 90, -180, 270, 720)]
    assert turns == [(2, 1), (-1, 2), (-2, -1), (1, -2), (2, 1)]
    assert all(map(math.isnan, vec2(1, 1).getRotated(math.inf)))


def test_an_angle_is_over_minus_180():
    lefts = [vec2(-1, math.sin(-math.pi)), vec2(-1, 0.3 - (0.1 + 0.2)), vec2(-math.inf, -1)]
    assert [v.getAngle() for v in lefts] == [180] * 3
    assert -180 < vec2(-1, -1e-12).getAngle() < -179


@pytest.mark.parametrize("value", [vec2(1, 0), vec3(1, 0, 2), RGB(1, 2, 3)])
def test_only_a_division_by_zero_calls_the_hook(value, monkeypatch):
    calls = []
    monkeypatch.setattr(triples, "on_zero_division", lambda: calls.append(1))
    assert (value / 2, value / np.float32(2), vec2().getNormalized()) == (
        (value * 0.5, value * 0.5, (0, 0))
    )
    assert not calls
    for count, zero in enumerate([0, 0.0, -0.0, np.float32(0), np.float64(0), np.int64(0)], 1):
        quotient = value
        quotient /= zero
        assert (len(calls), math.isinf(quotient[0])) == (count, True)


@pytest.mark.parametrize(
    "use",
    [
        lambda: vec2({0.5, 0.0}),
        lambda: vec2({0.0}),
        lambda: vec2({}),
        lambda: vec2(frozenset((1, 2))),
        lambda: vec2() + {1, 2},
        lambda: {1, 2} - vec2(),
        lambda: vec2().getDotProduct({1, 2}),
        lambda: vec2().getDistance({1, 2}),
        lambda: vec2().getCrossProduct({1, 2}),
        lambda: vec3({1, 2, 3}),
        lambda: vec3() + {1, 2, 3},
        lambda: RGB({255, 128, 0}),
        lambda: Colors.red - {255, 128, 0},
        lambda: setattr(Colors, "mine", {255, 128, 0}),
        lambda: setattr(Tank(), "center", {0.5, 0.0}),
        lambda: setattr(Tank(), "color", {255, 128, 0}),
        lambda: touchingPairs({Tank(), Tank()}),
        lambda: touchingPairs([SimpleNamespace(pos={0.5, 0.0}, radius=1)]),
    ],
)
def test_braces_are_refused_with_the_cure(use):
    with pytest.raises(TypeError, match=r"\( \) or \[ \] in place of \{ \}"):
        use()


def test_a_dict_is_refused_and_its_values_are_not():
    with pytest.raises(TypeError, match=r"list\(d.values\(\)\)"):
        vec2({1: 2, 3: 4})
    assert vec2({"x": 2, "y": 4}.values()) == (2, 4)


def test_a_repr_can_be_typed_back():
    rng = random.Random(3)
    values = [Colors.white, RGB(1, 1, 1), RGB(0, 0, 0, 0), RGB(Colors.red, a=0.3), vec3(1, 2, 3)]
    values += [vec2(rng.gauss(), 10 ** rng.uniform(-30, 30)) for _ in range(50)]
    for value in values:
        assert eval(repr(value)) == value


def test_declared_members_are_listed_with_their_defaults():
    class Turret(Tank):
        color = None
        aim = vec3(0, 1, 0)

    assert declared_members(Turret) == {"center": vec2(1, 2), "aim": vec3(0, 1, 0)}


def test_sum_works_on_each_kind():
    assert sum([vec3(1, 2, 3), vec3(1, 1, 1)]) == vec3(2, 3, 4)
    assert sum([Colors.red, Colors.blue]) / 2 == RGB(0.5, 0.0, 0.5)


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda: vec2() * vec2(), "use a.getDotProduct(b), or vec2(a.x * b.x, a.y * b.y)"),
        (lambda: vec2() / vec2(), "use vec2(a.x / b.x, a.y / b.y)"),
        (lambda: vec3() * vec3(), "vec3(a.x * b.x, a.y * b.y, a.z * b.z)"),
        (lambda: RGB() * RGB(), "use RGB(a.r * b.r, a.g * b.g, a.b * b.b)"),
        (lambda: vec2() + 1, "use vec2(1, 1), or change its .x or .y"),
        (lambda: 0.5 - vec2(), "use vec2(0.5, 0.5)"),
        (lambda: 1 + vec3(), "use vec3(1, 1, 1)"),
    ],
)
def test_a_beginners_mistake_names_its_cure(mistake, cure):
    with pytest.raises(TypeError) as caught:
        mistake()
    assert cure in str(caught.value)


class Heavy(vec2):
    def __init__(self, mass, x, y):
        super().__init__(x, y)
        self.mass = mass


@dataclasses.dataclass(frozen=True)
class Frozen(vec2):
    mass: float
    x: float = 0.0
    y: float = 0.0


class Slotted(Heavy):
    __slots__ = ("mass",)


@pytest.mark.parametrize("kind", [Heavy, Frozen, Slotted])
def test_a_subclass_keeps_its_type_and_attributes(kind):
    v = kind(7, 3.0, 4.0)

    class Body:
        pos = v

    same = [v.copy(), +v, -(-v), v + vec2(), v - (0, 0), (6, 8) - v, sum([v]), v * 1, 1 * v, v / 1]  # noqa: B002
    same += [np.float64(1) * v, v.getRotated(0), v.getNormalized() * 5, Body().pos]
    if kind is not Frozen:
        same += [copy.deepcopy(v), pickle.loads(pickle.dumps(v))]
    for result in same:
        assert (type(result), result.mass, result.x, result.y) == (kind, 7, 3, 4)
    assert (v.getMagnitude(), v.getDotProduct(v), vec2(1, 1) + v) == (5, 25, (4, 5))


@pytest.mark.parametrize("module", [vectors, colors])
def test_the_docstrings_examples_run(module):
    failed, tried = doctest.testmod(module)
    assert tried
    assert not failed
