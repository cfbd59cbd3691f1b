"""One record for each library call: how Python spells it, what it changes, whether it is pure.

A method is named like "vector.push_back", and its object is its first argument. In a spelling `{0}`
is the first argument; `{0:n}` takes an int for a float, and `{0:i}` is a position or a count.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from glsim.port import tree


class Changes(Enum):
    """What a call may change."""

    NOTHING = auto()
    STATE = auto()  # what is inside its objects, such as a stream's position, but not their items
    LENGTH = auto()  # which items its container has; those that stay keep their values
    ITEMS = auto()  # the values in its range, which a reference to an item then sees
    EVERYTHING = auto()  # all that it is given


class Gives(Enum):
    """What is known of a call's result."""

    ANYTHING = auto()
    NOT_NEGATIVE = auto()
    POSITIVE = auto()
    COUNT = auto()  # not negative, and an int holds it
    BETWEEN = auto()  # a number between its arguments


@dataclass(frozen=True)
class Call:
    """Whatever a record does not say is taken to be the worst."""

    # Several differ in how many arguments they take. An empty one does nothing. With None, a
    # function in `translation` that is marked `@writes(name)` spells it.
    spelling: str | tuple[str, ...] | None = None
    changes: Changes = Changes.EVERYTHING
    is_pure: bool = False  # making it twice, or not at all, makes no difference
    gives: Gives = Gives.ANYTHING
    on_range: bool = False  # its first argument is an iterator
    is_place: bool = False  # its result is one of its arguments


def _pure(
    spelling: str | tuple[str, ...] | None = None, gives: Gives = Gives.ANYTHING, **rest: bool
) -> Call:
    return Call(spelling, Changes.NOTHING, True, gives, **rest)


def _does_io(spelling: str | None = None, gives: Gives = Gives.ANYTHING) -> Call:
    """It draws, prints or reads the clock, and changes none of the program's variables."""
    return Call(spelling, Changes.NOTHING, gives=gives)


def _stateful(spelling: str | tuple[str, ...] | None = None) -> Call:
    return Call(spelling, Changes.STATE)


def _each(names: str, record: Call, prefix: str = "") -> dict[str, Call]:
    return {prefix + name: record for name in names.split()}


_ROUNDED = "math.copysign(math.floor(abs({0}) + 0.5), {0})"
_MILLISECONDS = _does_io("int(seconds_running() * 1000)", Gives.NOT_NEGATIVE)
_READS_CLOCK = r"seconds_running\(|wall_time\("
_ONE_NUMBER = "sin cos tan atan sinh cosh tanh cbrt isnan isinf isfinite"
_LETTER_TESTS = "isdigit isalpha isalnum isspace isupper islower"

_NUMBERS = {
    **{name: _pure(f"math.{name}({{0:n}})") for name in _ONE_NUMBER.split()},
    **{name: _pure(f"math.{name}({{0:n}}, {{1:n}})") for name in ("atan2", "copysign")},
    **{name: _pure(f"float(math.{name}({{0:n}}))") for name in ("floor", "ceil", "trunc")},
    **_each("log log2 log10 pow fmod", _pure()),
    **_each("max min lowest epsilon infinity", _pure(), "numeric_limits."),
    "sqrt": _pure(gives=Gives.NOT_NEGATIVE),
    "hypot": _pure("math.hypot({0:n}, {1:n})", Gives.NOT_NEGATIVE),
    "asin": _pure("ieee(math.asin, {0:n})"),
    "acos": _pure("ieee(math.acos, {0:n})", Gives.NOT_NEGATIVE),
    "exp": _pure("ieee(math.exp, {0:n})", Gives.POSITIVE),
    "round": _pure(_ROUNDED),
    "lround": _pure(f"int({_ROUNDED})"),
    "abs": _pure("abs({0})", Gives.NOT_NEGATIVE),
    "gcd": _pure("math.gcd({0}, {1})", Gives.NOT_NEGATIVE),
    "lcm": _pure("math.lcm({0}, {1})", Gives.NOT_NEGATIVE),
    "min": _pure(("min({0})", "min({0}, {1})"), Gives.BETWEEN, is_place=True),
    "max": _pure(("max({0})", "max({0}, {1})"), Gives.BETWEEN, is_place=True),
    "clamp": _pure("min(max({0}, {1}), {2})", Gives.BETWEEN, is_place=True),
    "bitset.count": _pure("{0}.bit_count()", Gives.COUNT),
    "bitset.to_string": _pure('format({0}, "b").zfill({1})'),
    "bitset.of_text": _pure('int("0" + {0}[:{1}], 2)'),
    "vec2.squaredNorm": _pure("{0}.getDotProduct({0})", Gives.NOT_NEGATIVE),
    "vec2.normalized": _pure("{0} / ({0}.getMagnitude() or 1.0)"),
}

_CHANCE_AND_TIME = {
    "rand": _does_io("random.randint(0, 32767)", Gives.COUNT),
    "srand": _does_io(),
    "random_device.call": _does_io("random.getrandbits(32)"),
    "mt19937.call": _stateful("{0}.getrandbits(32)"),
    "mt19937.seed": _stateful("{0}.seed({1})"),
    "distribution.call": _stateful(),
    "time": _does_io("int(wall_time())", Gives.NOT_NEGATIVE),
    "difftime": _pure("float({0} - {1})"),
    "localtime": _pure("time.localtime({0})"),
    **{f"tm.tm_{part}": _pure(f"{{0}}.tm_{part}") for part in ("sec", "min", "hour", "mday")},
    "tm.tm_mon": _pure("{0}.tm_mon - 1"),
    "tm.tm_year": _pure("{0}.tm_year - 1900"),
    "tm.tm_wday": _pure("({0}.tm_wday + 1) % 7"),
    **_each("clock GetTickCount GetTickCount64 timeGetTime", _MILLISECONDS),
    "glfwGetTime": _does_io("seconds_running()", Gives.NOT_NEGATIVE),
    "steady_clock.now": _does_io("wall_time()"),
    "time_point.time_since_epoch": _pure("{0}"),
    "duration.count": _pure(),
    **_each("sleep_for Sleep", _does_io()),
    "exit": _does_io("sys.exit({0})"),
    "abort": _does_io("sys.exit(3)"),
    **_each("__assert system", _does_io()),
}

# A string cannot change in Python, so these give the new one, and the reader assigns it.
_TEXT = {
    **{name: _pure(f"int(bytes([{{0}} % 256]).{name}())") for name in _LETTER_TESTS.split()},
    **_each("toupper tolower to_string format string.of_chars", _pure()),
    "ispunct": _pure("int(32 < {0} < 127 and not chr({0}).isalnum())"),
    "atoi": _pure("leading_number({0}, int, 0)"),
    "atof": _pure("leading_number({0}, float, 0.0)"),
    **_each("stoi stol stoll", _does_io("leading_number({0}, int)")),
    **_each("stof stod", _does_io("leading_number({0}, float)")),
    "strlen": _pure("len({0})", Gives.COUNT),
    **_each("strcmp string.compare", _pure("({0} > {1}) - ({0} < {1})")),
    "string.substr": _pure(("{0}[{1:i}:]", "{0}[{1:i}:][:{2:i}]")),
    "string.find": _pure(("unsigned({0}.find({1}), 64)", "unsigned({0}.find({1}, {2}), 64)")),
    "string.rfind": _pure("unsigned({0}.rfind({1}), 64)"),
    **_each("first_of first_not_of last_of last_not_of", _pure(), "string.find_"),
    "string.pop_back": _pure("{0}[:-1]"),
    "string.erase": _pure(("{0}[:{1:i}]", "{0}[:{1}] + {0}[{1}:][{2:i}:]")),
    "string.erase_range": _pure("{0}[:{1:i}] + {0}[{2:i}:]"),
    "string.insert": _pure("{0}[:{1}] + {2} + {0}[{1}:]"),
    "string.replace": _pure("{0}[:{1}] + {3} + {0}[{1}:][{2:i}:]"),
    "string.resize": _pure(('{0}[:{1}].ljust({1}, "\\0")', "{0}[:{1}].ljust({1}, {2})")),
}

_STREAMS = {
    **_each("printf fprintf setw setprecision setfill", _does_io()),
    **_each("fflush stream.sync_with_stdio stream.tie stream.flush", _does_io("")),
    **_each("stream.read stream.open", _stateful()),
    "stream.write": Call(changes=Changes.NOTHING, is_place=True),  # a stream is never copied
    "puts": _does_io("print({0})"),
    "putchar": _does_io('print(chr({0}), end="")'),
    "getchar": _does_io("cin.get()"),
    "getch": _does_io("getch()"),
    **{
        f"stream.{name}": _stateful(f"{{0}}.{name}()")
        for name in ("good", "eof", "clear", "is_open", "close", "get", "peek")
    },
    "stream.fail": _stateful("not {0}"),
    "stream.get_char": _stateful("{0}.get_char({1})"),
    "stream.ignore": _stateful(("{0}.ignore()", "{0}.ignore({1})", "{0}.ignore({1}, {2})")),
    "stream.getline": _stateful(("{0}.getline({1})", "{0}.getline({1}, {2})")),
    "stream.str": _stateful(("{0}.text", "{0}.reset({1})")),
    "stream.precision": _stateful("{0}.set(precision={1})"),
    "stream.fill": _stateful("{0}.set(fill={1})"),
    "stream.width": _stateful("{0}.set(width={1})"),
}

_RESIZES = Call(changes=Changes.LENGTH)
_CONTAINERS = {
    **_each("begin end rbegin rend tie", _pure()),
    **_each("next previous lower_bound upper_bound", _pure(), "map."),
    **_each("push_back push_front pop_back pop_front clear resize", _RESIZES, "vector."),
    **_each("erase insert remove remove_if sort unique", _RESIZES, "vector."),
    **_each("map.insert map.erase set.insert priority_queue.push", _RESIZES),
    "priority_queue.pop": Call("{0}.pop_top()", Changes.LENGTH),
    "map.update": Call("{0}.update({1} | {0})", Changes.LENGTH),
    "vector.reverse": Call("{0}.reverse()", Changes.LENGTH),
    "vector.size": _pure("len({0})", Gives.COUNT),
    "vector.empty": _pure("not {0}"),
    "vector.data": _pure("{0}"),
    **_each("vector.reserve vector.shrink_to_fit", _pure("")),
    "map.count": _pure("int({1} in {0})", Gives.COUNT),
    "map.find": _pure("{1} if {1} in {0} else None"),
    "iterator.keep": _pure("Iterator({0}, {1})"),
    "iterator.container": _pure("{0}.container"),
    "iterator.key": _pure("{0}.position"),
    **_each("swap memset", Call()),
}

# Any of these may run a function of the program's, so none is pure.
_SEARCHES = Call(changes=Changes.NOTHING, on_range=True)
_REWRITES = Call(changes=Changes.ITEMS, on_range=True)
_ALGORITHMS = {
    **_each("find find_if any_of all_of none_of for_each accumulate", _SEARCHES),
    **_each("min_element max_element lower_bound upper_bound binary_search", _SEARCHES),
    **_each("of_range copy_if transform", _SEARCHES),
    **_each("count count_if", Call(changes=Changes.NOTHING, gives=Gives.COUNT, on_range=True)),
    **_each("remove remove_if unique sort reverse rotate fill iota generate", _REWRITES),
    **_each("replace overwrite", _REWRITES),
    "shuffle": Call(on_range=True),
}

_DRAWING_AND_SOUND = {
    "glPushMatrix": _does_io("beginTransformation()"),
    "glPopMatrix": _does_io("endTransformation()"),
    "glTranslatef": _does_io("translate({0}, {1})"),
    "glRotatef": _does_io(),
    "glScalef": _does_io("scale({0}, {1})"),
    "glLineWidth": _does_io("setLineWidth({0})"),
    "glBegin": _does_io("gl.begin({0})"),
    "glEnd": _does_io("gl.end()"),
    "glColor3f": _does_io("gl.color(({0}, {1}, {2}))"),
    "glColor4f": _does_io("gl.color(({0}, {1}, {2}, {3}))"),
    "glColor3fv": _does_io("gl.color({0})"),
    **_each("glVertex2f glVertex2d", _does_io("gl.vertex(({0}, {1}))")),
    "glVertex2fv": _does_io("gl.vertex({0})"),
    "glPointSize": _does_io("gl.point_size({0})"),
    "glFlush": _does_io(""),
    "System_Create": _does_io("fmod.System()"),
    "System.createSound": _does_io("{0}.createSound({1}, {2})"),
    "System.playSound": _does_io("{0}.playSound({1}, paused={3})"),
    "System.release": _does_io("{0}.release()"),
    "Sound.setMode": _does_io("{0}.setMode({1})"),
    **_each("isPlaying getPaused stop setPaused setVolume", _does_io(), "Channel."),
    "Channel.getVolume": _does_io("{0}.volume"),
    "FMOD_ErrorString": _pure('"No errors."'),
}

CALLS = _NUMBERS | _CHANCE_AND_TIME | _TEXT | _STREAMS | _CONTAINERS | _ALGORITHMS
CALLS |= _DRAWING_AND_SOUND
CLOCKS = [name for name, call in CALLS.items() if re.search(_READS_CLOCK, str(call.spelling))]

# The engine's calls, "function:name" and "method:name", are spelt as in C++.
_ENGINE = {
    "function:getRadian": _pure(gives=Gives.BETWEEN),
    "method:getMagnitude": _pure(gives=Gives.NOT_NEGATIVE),
    "method:getDotProduct": _pure(),
    "method:getTimeStep": _pure(gives=Gives.POSITIVE),
    "method:init": Call(changes=Changes.STATE, is_place=True),
    **_each("getInt getFloat getDouble", Call(None, Changes.STATE, gives=Gives.BETWEEN), "method:"),
}


def record_of(call: tree.LibraryCall) -> Call:
    if call.name in _ENGINE:
        return _ENGINE[call.name]
    if call.name.startswith(("function:", "method:")):
        return _does_io() if call.name.startswith("function:") else _stateful()
    return CALLS.get(call.name, Call())


def changed_by(call: tree.LibraryCall) -> list[tree.Expression]:
    match record_of(call).changes:
        case Changes.NOTHING:
            return []
        case Changes.STATE:
            return [given for given in call.arguments if given.type.has_state]
        case Changes.LENGTH:
            return call.arguments[:1]
        case Changes.ITEMS if call.container:
            return [call.container]
    return [*call.arguments, *filter(None, [call.container])]
