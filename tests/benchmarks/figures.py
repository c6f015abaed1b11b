"""A measurement beside its baseline, and taking the two in turn so that noise falls on both alike."""

import asyncio
from dataclasses import dataclass
from statistics import median
from time import perf_counter

REST = 0.003
"""Seconds between samples, in which the scheduler and the outbox do what the last one left them."""


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    against: str
    baseline: float
    goal: float | None
    """The greatest ratio allowed. None for a figure that only explains another."""
    unit: str = "ms"

    @property
    def holds(self):
        return self.goal is None or self.value <= self.goal * self.baseline

    def __str__(self):
        verdict = "no goal" if self.goal is None else f"goal {self.goal:.3g}×: {'holds' if self.holds else 'MISSED'}"
        return (
            f"{self.what}: {self.value:.2f} {self.unit}\n"
            f"    against {self.against}: {self.baseline:.2f} {self.unit}\n"
            f"    {self.value / self.baseline:.3g}×, {verdict}"
        )


@dataclass(frozen=True)
class Finding:
    """A result that is no ratio."""

    what: str
    goal: str
    holds: bool

    def __str__(self):
        return f"{self.what}\n    goal {self.goal}: {'holds' if self.holds else 'MISSED'}"


async def medians(rounds, *subjects, clock=perf_counter):
    """In milliseconds. A subject is an async function of the round's number. Round 0 only warms up."""
    samples = [[] for _ in subjects]
    for round in range(rounds + 1):
        for subject, times in zip(subjects, samples, strict=True):
            await asyncio.sleep(REST)
            start = clock()
            await subject(round)
            times.append(1000 * (clock() - start))
    return [median(times[1:]) for times in samples]
