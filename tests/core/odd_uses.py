"""Print what odd uses of the core give. Compiled or not, the text must be the same."""

# ruff: noqa: F401
import copy
import dataclasses
import enum
import functools
import inspect
import math
import pickle
import pydoc
import re
import typing
import weakref
from fractions import Fraction
from math import inf, nan

import numpy as np
from pyglm import glm

from glsim import *
from glsim.drawing import pen


class Mine(vec2):
    def __mul__(self, factor):
        return "mine", super().__mul__(factor)


class Plain(vec2):
    pass


class Heavy(vec2):
    def __init__(self, mass):
        self.mass = mass


@functools.total_ordering
class Ranked(vec2):
    def __eq__(self, other):
        return self.x == other.x

    def __lt__(self, other):
        return self.x < other.x


class Live(vec2):
    x = property(lambda self: 3.0, lambda self, value: None)


class Tint(RGB):
    pass


class Wide(vec3):
    pass


class Matrix:
    def __repr__(self):
        return "Matrix()"

    def __rmul__(self, v):
        return "rmul", v


class Ball:
    pos = vec2(1, 2)
    color = Colors.red
    spin = vec3(1, 2, 3)


class Slotted:
    __slots__ = ()
    pos = vec2(1, 2)


@dataclasses.dataclass
class Body:
    pos: vec2 = vec2(1, 1)  # noqa: RUF009
    color: RGB = Colors.blue


@dataclasses.dataclass(frozen=True)
class Fixed:
    pos: vec2 = vec2(1, 1)  # noqa: RUF009


class Direction(enum.Enum):
    UP = vec2(0, 1)


def changed(target, **values):
    for name, value in values.items():
        setattr(target, name, value)
    return target


def drawn(*calls):
    """Return the fields of each shape."""
    shapes = pen.record(lambda: [call[0](*call[1:]) for call in calls])[0].shapes
    return [(shapes[field] + 0).tolist() for field in shapes.dtype.names]


def parameters(call):
    return [(p.name, p.kind.name, p.default) for p in inspect.signature(call).parameters.values()]


# Python's errors name a class of any extension in full, as they do numpy.ndarray.
MODULE_OF_CLASS = re.compile(r"glsim\.(vectors|colors)\.")
RED = Colors.red
VALUES = """
vec2(3,4) vec2() vec2(inf,nan) vec2(-0.0,1e200) changed(vec2(),x=1,y=Fraction(1,3)) Plain(1,2)
changed(vec2(),x=np.float32(0.1)) Mine(1,2) Live(1,2) vec3(1,2,3) Wide(1,2,3)
RGB(0.1,0.2,0.3,0.4) Tint(10,20,30) RGB(nan,0.0,0.0)
""".split()  # noqa: SIM905
OTHERS = """
0 2 -0.0 nan True 10**400 1j None "ab" (1,2) [1,2,3] {1:2,3:4} {1,2} np.float32(2) np.int64(2)
Matrix() np.ones(2) np.ones((2,2)) glm.vec2(1,2) Fraction(1,2)
""".split()  # noqa: SIM905
WITH_ONE = """
{0};-{0};+{0};abs({0});bool({0});len({0});list({0});str({0});format({0},".2f");{0}[-1];{0}[0:2]
{0}[5];{0}["x"];{0}.copy();{0}.z;changed({0},w=1);{0}.getMagnitude();hash({0})==hash(tuple({0}))
list(reversed({0}));3 in {0};np.array({0});np.sqrt({0});sum([{0}]);weakref.ref({0})();vars({0})
copy.copy({0});copy.deepcopy([{0}]);pickle.dumps({0});pickle.loads(pickle.dumps({0},2))
{0}.__setitem__(0,7);{0}.__setitem__(4,7);{0}.__setitem__(0,"a");{0}<{0}
{0}.getDistance({0});{0}.getCrossProduct({0});{0}.getNormalized();{0}.getAngle();{0}.getRotated(33);{0}.getRotated(inf)
"""
WITH_ANY = """
vec2({0});vec2({0},1);vec2({0},1.0);vec3({0});RGB({0});RGB(1,2,{0});RGB(1,2,3,{0});changed(RGB(),r={0})
changed(Ball(),pos={0}).pos;changed(Ball(),color={0}).color;vec2(1,2).getDotProduct({0})
drawn((drawFilledCircle,{0},1));drawn((drawWiredCircle,RED,{0}));drawn((drawFilledBox,RED,1,{0}))
drawn((translate,{0}),(drawFilledSquare,RED,1));drawn((translate,{0},1),(drawFilledStar,RED,2,1))
drawn((rotate,{0}),(scale,2,{0}),(drawPoint,RED,(1,2),3));drawn((drawLine,RED,(0,1),RED,{0}))
drawn((setLineWidth,{0}),(drawFilledCircle,RED,1));drawn((setBackgroundColor,{0}))
"""
ALONE = """
Ranked(1,2)!=Ranked(1,3);Ranked(1,2)>=Ranked(0,3);"degrees" in pydoc.render_doc(rotate)
vars(Ball());vars(changed(Ball(),pos=(3,4)));Ball.pos;type(Ball.pos);Ball.color;Slotted().pos
delattr(Ball(),"pos");changed(object.__new__(Ball).pos,x=9),Ball.pos
copy.deepcopy(Ball()).spin;pickle.dumps(changed(Ball(),pos=vec2(),color=RED));Body();Body((2,3))
dataclasses.asdict(Body());dataclasses.replace(Body(),pos=(0,1));Fixed().pos;Direction.UP.value
Colors.pnk;Colors.zzzzzz;changed(Colors,mine=(1,2,3)).mine;changed(Colors,mine=1);len(dir(Colors))>148
changed(Colors.red,g=1),Colors.red;copy.copy(Colors).red;hasattr(Colors,"_x");vec2;vec3;RGB
vec2.__slots__;vec2.__qualname__;vec2.__module__;vec2.__doc__[-300:];vec2.__name__
changed(vec2,half=lambda v:v/2)(2,4).half();changed(RGB,grey=lambda c:sum(c)/3)().grey()
vec2(x=1,y=2);vec2(y=2);RGB(r=1,g=2,b=3,a=4);vec2(1,2).getDotProduct(v=(1,1));vec2.copy(Plain())
parameters(vec2);parameters(vec3);parameters(RGB);parameters(Plain);parameters(Heavy)
parameters(vec2.getDotProduct);parameters(translate);parameters(drawLine);parameters(transformation)
drawFilledCircle.__doc__;drawFilledCircle.__name__;drawFilledCircle.__module__;RGB.copy.__doc__
pickle.dumps(drawFilledCircle);typing.get_type_hints(drawFilledBox)
drawn((endTransformation,));drawn((beginTransformation,));drawn((drawFilledCircle,RED,1e39))
drawn((drawGrid,RED,1.5));drawn((drawFilledStar,RED,1,-1));drawn((setLineWidth,-1));getRadian(180)
drawn((translate,changed(vec2(),x="a")));drawFilledCircle(RED,r=1)
refused(vec2,1,2,3);refused(vec3,1,2,3,4);refused(drawFilledCircle,RED);refused(translate)
refused(vec2().getMagnitude,1);refused(vec2().getDotProduct);refused(RGB,1,2,3,4,5)
"""


def uses():
    def split(text):
        return text.strip().replace("\n", ";").split(";")

    yield from (use.format(value) for use in split(WITH_ONE) for value in VALUES)
    yield from (use.format(value) for use in split(WITH_ANY) for value in VALUES + OTHERS)
    for sign in ("+", "-", "*", "/", "==", "!="):
        yield from (f"{a}{sign}({b})" for a in VALUES for b in VALUES + OTHERS)
        yield from (f"({b}){sign}{a}" for a in VALUES for b in OTHERS)
    yield from split(ALONE)


if __name__ == "__main__":
    np.seterr(all="ignore")
    for use in uses():
        try:
            result = eval(use)
            print(use, "->", type(result).__name__, repr(result).replace("\n", " "))
        except Exception as error:
            print(use, "->", type(error).__name__, MODULE_OF_CLASS.sub("", str(error)))
