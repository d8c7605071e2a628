"""Facility location by apricot and submodlib, on the kernel that labelpick uses. Their times include making it."""

import time

import numpy as np
from apricot import FacilityLocationSelection
from exchange import answer, given
from sklearn.preprocessing import normalize
from submodlib import FacilityLocationFunction

data = given()
directions, budget = normalize(data["pool"] - data["centre"]), len(data["picks"])


def kernel(rows, columns):
    similarities = rows @ columns.T
    similarities -= 1
    similarities *= 2 / data["width"]
    return np.exp(similarities, out=similarities)


def apricot(rows, count):
    return FacilityLocationSelection(count, metric="precomputed", optimizer="lazy").fit(kernel(rows, rows.copy())).ranking


def submodlib(rows, count):
    # Its other ways of passing the kernel go through Python's lists, and are many times slower.
    function = FacilityLocationFunction(
        n=len(rows), mode="dense", sijs=kernel(rows, rows.copy()), separate_rep=False, pybind_mode="array32"
    )
    return [item for item, _ in function.maximize(count, optimizer="LazyGreedy", show_progress=False)]


def objective(picks):
    return kernel(directions, directions[picks]).max(axis=1).mean()


def measure(select):
    select(directions[:100], 10)  # apricot compiles on its first call.
    started = time.perf_counter()
    picks = select(directions, budget)
    return {"name": select.__name__, "seconds": time.perf_counter() - started, "objective": objective(picks)}


answer({"ours": objective(data["picks"]), "peers": [measure(apricot), measure(submodlib)]})
