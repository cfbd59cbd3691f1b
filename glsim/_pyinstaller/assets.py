"""Which pictures, sounds and fonts a game's source names."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from glsim.support.name_patterns import NUMBER, TEXT, files_fitting, is_vague, joined, shown

_MEDIA = (
    *(".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".webp", ".tif", ".tiff"),
    *(".wav", ".mp3", ".ogg", ".flac", ".ttf", ".otf", ".ttc"),
)
_FIELD = re.compile(r"\{[^{}]*\}|%\d*[ds]")
_JOINS = ("Path", "PurePath", "join", "joinpath", "glob", "iglob")
_KEEPS = ("str", "sorted", "list", "tuple", "enumerate", "zip", "choice", "abspath", "fspath")


def named_media(folder: Path, sources: Iterable[Path]) -> set[Path]:
    """Return the pictures, sounds and fonts under `folder` whose whole path the sources spell."""
    sources = list(sources)
    places = {folder, *(source.parent for source in sources)}
    patterns = _Spellings(sources).whole()
    return {file for p in patterns for place in places for file in files_fitting(place, p, _MEDIA)}


def vague_names(sources: Iterable[Path]) -> list[str]:
    """Return the names of media, such as `*.png`, that say too little for any file to be packed."""
    patterns = _Spellings(sources).whole()
    return sorted(shown(p) for p in patterns if is_vague(p) and p.lower().endswith(_MEDIA))


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


class _Spellings:
    """The text that each expression may have. Variables of one name count as one."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self._nodes = [n for source in sources for n in ast.walk(ast.parse(source.read_bytes()))]
        self._given: dict[str, list[ast.expr]] = defaultdict(list)
        self._lists: set[str] = set()  # the variables for which + is not the joining of text
        self._patterns: dict[str, set[str]] = {}
        self._pieces: set[ast.AST] = set()  # the expressions that another is made of
        self._calls = [node for node in self._nodes if isinstance(node, ast.Call)]
        for node in self._nodes:
            self._bind(node)

    def whole(self) -> set[str]:
        """The patterns that are no piece of a longer one. An unknown first folder is the game's."""
        read = (n for n in self._nodes if not isinstance(getattr(n, "ctx", None), ast.Store))
        found = {node: self._of(node) for node in read if isinstance(node, ast.expr)}
        patterns = (p for node in found.keys() - self._pieces for p in found[node])
        return {re.sub(rf"^({TEXT}[/\\])+", "", pattern) for pattern in patterns}

    def _bind(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                self._give(targets, value)
                if isinstance(value, ast.List):
                    self._lists.update(filter(None, map(_name_of, targets)))
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._give([target], value)
            case ast.AugAssign(target, operator, value):
                self._give([target], ast.BinOp(target, operator, value))
            case ast.For(target, value) | ast.comprehension(target, value):
                self._give([target], value)
            case ast.keyword(str(name), value):
                self._given[name].append(value)
            case ast.FunctionDef(name):
                self._bind_parameters(name, node)
                returns = (inner for inner in ast.walk(node) if isinstance(inner, ast.Return))
                self._given[name] += [inner.value for inner in returns if inner.value]
            case ast.ClassDef(name, body=body):
                for method in body:
                    if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                        self._bind_parameters(name, method)

    def _give(self, targets: list[ast.expr], value: ast.expr) -> None:
        for target in targets:
            if isinstance(target, ast.Tuple):
                self._give(target.elts, value)
            elif name := _name_of(target):
                self._given[name].append(value)

    def _bind_parameters(self, called: str, function: ast.FunctionDef) -> None:
        names = [given.arg for given in function.args.args if given.arg not in ("self", "cls")]
        pairs = list(zip(reversed(names), reversed(function.args.defaults), strict=False))
        for call in self._calls:
            if _name_of(call.func) == called:
                pairs += zip(names, call.args, strict=False)
        for name, value in pairs:
            self._given[name].append(value)

    def _any_of(self, nodes: Iterable[ast.expr | None]) -> set[str]:
        pieces = [node for node in nodes if node]
        self._pieces.update(pieces)
        return set().union(*map(self._of, pieces))

    def _path(self, nodes: list[ast.expr]) -> set[str]:
        return joined(*[piece for node in nodes for piece in ({"/"}, self._any_of([node]))][1:])

    def _is_list(self, node: ast.expr) -> bool:
        return isinstance(node, ast.List) or _name_of(node) in self._lists

    def _of(self, node: ast.expr) -> set[str]:
        match node:
            case ast.Constant(str(text)):
                return {text}
            case ast.Constant(int()):
                return {NUMBER}
            case ast.Name() | ast.Attribute():
                if (name := _name_of(node)) not in self._patterns:
                    self._patterns[name] = set()
                    for value in self._given[name]:
                        self._patterns[name] = self._patterns[name] | self._any_of([value])
                return self._patterns[name] or {TEXT}
            case ast.JoinedStr(pieces):
                return joined(*(self._any_of([piece]) for piece in pieces))
            case ast.BinOp(left, ast.Add(), right) if self._is_list(left) or self._is_list(right):
                return self._any_of([left, right])
            case ast.BinOp(left, ast.Add(), right):
                return joined(self._any_of([left]), self._any_of([right]))
            case ast.BinOp(left, ast.Div(), right):
                return self._path([left, right])
            case ast.BinOp(form, ast.Mod(), value):
                return self._filled(form, [value])
            case ast.FormattedValue(value) | ast.Subscript(value):
                return self._any_of([value])
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(_, items):
                return self._any_of(items)
            case ast.IfExp(_, first, second):
                return self._any_of([first, second])
            case ast.Call():
                return self._result(node)
        return {TEXT}

    def _result(self, call: ast.Call) -> set[str]:
        name = _name_of(call.func)
        owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        if name == "format" and owner:
            return self._filled(owner[0], [*call.args, *(given.value for given in call.keywords)])
        if name == "with_suffix":
            return joined(self._any_of(owner), self._any_of(call.args))
        if name in _JOINS:  # A module, such as os.path, is an unknown first folder.
            return self._path([*owner, *call.args])
        if name == "rglob":
            return joined(self._path(owner), {"/**/"}, self._path(call.args))
        if name in ("iterdir", "scandir"):  # listdir() gives only names, with no folder.
            return joined(self._path([*owner, *call.args]), {f"/{TEXT}"})
        if name in _KEEPS:
            return self._any_of(call.args)
        if name in ("range", "int", "len", "randint", "getInt"):
            return {NUMBER}
        return self._any_of([call.func])  # what a function of this name returns

    def _filled(self, form: ast.expr, values: list[ast.expr]) -> set[str]:
        """A format with any of the values in each of its fields."""
        found, fillings = set[str](), self._any_of(values)
        for text in self._any_of([form]):
            pieces = [{piece} for piece in _FIELD.split(text)]
            for at, field in reversed(list(enumerate(_FIELD.findall(text), 1))):
                pieces.insert(at, {NUMBER} if field.rstrip("}").endswith("d") else fillings)
            found |= joined(*pieces)
        return found
