"""Bounds on a figure. Each makes its own words, so that a report cannot state one bound and apply another."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    words: str
    is_met: Callable[[float], bool]


def at_least(bound: float) -> Target:
    return Target(f"{bound:g} or more", lambda value: value >= bound)


def at_most(bound: float) -> Target:
    return Target(f"{bound:g} or less", lambda value: value <= bound)


def over(bound: float) -> Target:
    return Target(f"over {bound:g}", lambda value: value > bound)


def under(bound: float) -> Target:
    return Target(f"under {bound:g}", lambda value: value < bound)


def between(least: float, most: float) -> Target:
    return Target(f"{least:g} to {most:g}", lambda value: least <= value <= most)
