"""Scores our rivals' picks, and those of scikit-activeml and apricot, by each method's own objective."""

import numpy as np
from apricot import FacilityLocationSelection
from exchange import answer, given
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import Badge, CoreSet, MaxHerding, TypiClust
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import normalize

data = given()
ours, budget = data["picks"], data["budget"]
centre = data["labeled"].mean(axis=0)
scale = np.sqrt(data["labeled"].var(axis=0).sum())
pool, labeled = (((data[name] - centre) / scale).astype(float) for name in ("pool", "labeled"))
rows = np.vstack([pool, labeled])
labels = np.concatenate([np.full(len(pool), np.nan), data["classes"]])
model = LogisticRegression(C=1 / data["penalty"], max_iter=1000).fit(labeled, data["classes"])
probabilities = model.predict_proba(pool)


def kernels(width):
    return (np.exp(-pairwise_distances(normalize(pool), normalize(others), "sqeuclidean") / width) for others in (pool, labeled))


def k_center():
    def radius(picks):
        return pairwise_distances(pool, np.vstack([labeled, pool[picks]])).min(axis=1).max()

    return radius, [CoreSet(random_state=0).query(rows, labels, batch_size=budget)]


def badge():
    errors = probabilities - np.eye(probabilities.shape[1])[probabilities.argmax(axis=1)]
    products = (errors @ errors.T) * (pool @ pool.T)
    distances = np.diag(products)[:, None] + np.diag(products) - 2 * products
    classifier = SklearnClassifier(model, classes=model.classes_)
    runs = [Badge(random_state=seed).query(rows, labels, classifier, batch_size=budget) for seed in range(len(ours["badge"]))]
    return lambda picks: distances[:, picks].min(axis=1).mean(), runs


def gain_in_coverage(width, weights):
    within, to_labeled = kernels(width)
    gains = weights[:, None] * np.maximum(within - to_labeled.max(axis=1)[:, None], 0) / weights.sum()
    return gains, lambda picks: gains[:, picks].max(axis=1).sum()


def max_herding():
    _, objective = gain_in_coverage(1, np.ones(len(pool)))
    peer = MaxHerding(metric_dict={"gamma": 1}, random_state=0)
    return objective, [peer.query(rows, labels, batch_size=budget)]


def typi_clust():
    unit = normalize(rows)

    def left(picks):
        return pairwise_distances(unit[: len(pool)], np.vstack([unit[len(pool) :], unit[picks]]), "sqeuclidean").min(axis=1).mean()

    return left, [TypiClust(k=20, random_state=seed).query(unit, labels, batch_size=budget) for seed in range(len(ours["typiclust"]))]


def facility():
    best = np.sort(probabilities, axis=1)
    gains, objective = gain_in_coverage(data["width"], 1.001 - (best[:, -1] - best[:, -2]))
    return objective, [FacilityLocationSelection(budget, metric="precomputed", optimizer="naive").fit(gains.T.copy()).ranking]


def compare(name, method):
    objective, theirs = method()
    return {
        "ours": np.mean([objective(picks) for picks in ours[name]]),
        "theirs": np.mean([objective(picks) for picks in theirs]),
        "shared": np.mean([len(set(a) & set(b)) / budget for a, b in zip(ours[name], theirs)]),
    }


answer({name: compare(name, method) for name, method in dict(kcenter=k_center, badge=badge, maxherding=max_herding, typiclust=typi_clust, facility=facility).items()})
