"""Seconds that scikit-learn takes for the kind of model that labelpick evaluates."""

from pathlib import Path
from time import perf_counter

import numpy as np
from exchange import answer, given
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

request = given()
folder = Path(request["folder"])
rows = np.load(folder / "features.npy")
labeled = rows[: request["labels"]]
classes = np.loadtxt(folder / "labels.csv", delimiter=",", skiprows=1, usecols=1)
model = make_pipeline(Normalizer(), Nystroem(gamma=1, n_components=1200, random_state=0), RidgeClassifier(0.1))

started = perf_counter()
cross_val_predict(model, labeled, classes)
validated = perf_counter()
model.fit(labeled, classes)
for part in np.array_split(rows, 20):
    model.predict(part)
answer({"validating": validated - started, "predicting": perf_counter() - validated})
