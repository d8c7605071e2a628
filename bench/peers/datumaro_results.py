"""Writes CVAT's result formats with Datumaro, which CVAT itself exports with."""

import os
import shutil

import datumaro as dm
from exchange import answer, given

if __name__ == "__main__":
    data = given()
    classes = data["classes"]
    items = [
        dm.DatasetItem(
            id=os.path.splitext(os.path.basename(file))[0],
            media=dm.Image.from_file(path=file),
            annotations=[] if label is None else [dm.Label(classes.index(label))],
        )
        for file, label in data["labels"].items()
    ]
    dataset = dm.Dataset.from_iterable(items, categories=classes)
    archives = {}
    for name in ["cvat", "imagenet_txt", "imagenet"]:
        folder = os.path.join(data["out"], name)
        dataset.export(folder, name, save_media=name == "imagenet")
        archives[name] = shutil.make_archive(folder, "zip", folder)
    answer(archives)
