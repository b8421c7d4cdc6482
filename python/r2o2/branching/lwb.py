"""Reads the formulas of the LWB benchmark for the modal logic K."""

import re
from pathlib import Path
from typing import NamedTuple

from r2o2.errors import BadInputError

_TOKEN = re.compile(r"<->|->|p\d+|[a-z]+|\S")
_NUMBERED_LINE = re.compile(r"^\d+:(.*)$", re.MULTILINE)
_UNARY = ("~", "box", "dia")
_BINARY = ("&", "v", "->", "<->")


class Formula(NamedTuple):
    operator: str
    """One of `&`, `v`, `~`, `box` and `dia`, or a variable's name."""
    operands: tuple[Formula, ...] = ()


def read(path: Path) -> list[Formula]:
    """The file's formulas, in order of increasing difficulty."""
    formulas = []
    for number, text in enumerate(_NUMBERED_LINE.findall(path.read_text(encoding="utf-8")), 1):
        try:
            formulas.append(parse(text))
        except BadInputError as error:
            raise BadInputError(f"{path}, formula {number}: {error}") from None
    if not formulas:
        raise BadInputError(f"{path} has no numbered formulas")
    return formulas


def parse(text: str) -> Formula:
    """Parses iteratively, as nesting is deep. Each binary operator needs its own brackets."""
    groups: list[list[str | Formula]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "(":
            groups.append([])
        elif token in _UNARY or token in _BINARY:
            groups[-1].append(token)
        else:
            formula = (
                _reduce_group(groups.pop())
                if token == ")" and len(groups) > 1
                else _parse_atom(token)
            )
            group = groups[-1]
            while group and isinstance(operator := group[-1], str) and operator in _UNARY:
                formula = Formula(operator, (formula,))
                group.pop()
            group.append(formula)
    if len(groups) > 1:
        raise BadInputError("a bracket is not closed")
    return _reduce_group(groups[0])


def negate(formula: Formula) -> Formula:
    return Formula("~", (formula,))


def _parse_atom(token: str) -> Formula:
    if token in ("true", "false"):
        return Formula("&" if token == "true" else "v")
    if not re.fullmatch(r"p\d+", token):
        raise BadInputError(f"unexpected '{token}'")
    return Formula(token)


def _reduce_group(group: list[str | Formula]) -> Formula:
    match group:
        case [Formula() as only]:
            return only
        case [Formula() as left, "->", Formula() as right]:
            return _join_operands("v", negate(left), right)
        case [Formula() as left, "<->", Formula() as right]:
            return _join_operands(
                "&", _reduce_group([left, "->", right]), _reduce_group([right, "->", left])
            )
        case [Formula() as left, "&" | "v" as operator, Formula() as right]:
            return _join_operands(operator, left, right)
    raise BadInputError("an operator lacks an operand or its brackets")


def _join_operands(operator: str, *formulas: Formula) -> Formula:
    operands: tuple[Formula, ...] = ()
    for formula in formulas:
        operands += formula.operands if formula.operator == operator else (formula,)
    return Formula(operator, operands)
