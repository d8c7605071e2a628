"""Writes boxes in the formats that CVAT exports with Datumaro."""

import shutil
from pathlib import Path

import datumaro as dm
from exchange import answer, given

if __name__ == "__main__":
    data = given()
    classes = data["classes"]
    items = [
        dm.DatasetItem(
            id=Path(image["file"]).stem,
            subset="val" if place % 3 == 0 else "train",
            media=dm.Image.from_file(path=image["file"]),
            annotations=[
                dm.Bbox(*(image["box"][part] for part in ("x", "y", "width", "height")), label=classes.index(name))
                for name in image["classes"]
            ],
        )
        for place, image in enumerate(data["images"])
    ]
    dataset = dm.Dataset.from_iterable(items, categories=classes)
    archives = {}
    for name in ["cvat", "voc", "yolo", "yolo_ultralytics", "coco"]:
        folder = str(Path(data["out"], f"datumaro {name}"))
        dataset.export(folder, name, save_media=True)
        archives[name] = shutil.make_archive(folder, "zip", folder)
    answer(archives)
