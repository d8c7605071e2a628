"""Writes boxes in the formats that CVAT exports with Datumaro."""

import shutil
from pathlib import Path

import datumaro as dm
from exchange import answer, given


def dataset_of(images, classes, tags_empty):
    def marks(image):
        box = [image["box"][part] for part in ("x", "y", "width", "height")]
        boxes = [dm.Bbox(*box, label=classes.index(name)) for name in image["classes"]]
        return boxes or ([dm.Label(len(classes))] if tags_empty else [])

    items = [
        dm.DatasetItem(
            id=Path(image["file"]).stem,
            subset="val" if place % 3 == 0 else "train",
            media=dm.Image.from_file(path=image["file"]),
            annotations=marks(image),
        )
        for place, image in enumerate(images)
    ]
    return dm.Dataset.from_iterable(items, categories=classes + ["nothing here"] * tags_empty)


if __name__ == "__main__":
    data = given()
    archives = {}
    for name in ["cvat", "voc", "yolo", "yolo_ultralytics", "coco"]:
        folder = str(Path(data["out"], f"datumaro {name}"))
        dataset_of(data["images"], data["classes"], tags_empty=name == "cvat").export(folder, name, save_media=True)
        archives[name] = shutil.make_archive(folder, "zip", folder)
    answer(archives)
