"""Loads labelpick's exports of boxes with pycocotools and with Ultralytics, and gives each box in shares of its image."""

import contextlib
import os
import sys
from pathlib import Path

from exchange import answer, given

folder = Path(given()["folder"])
# It would otherwise report to its makers, and fetch a font.
os.environ.update(YOLO_OFFLINE="true", YOLO_CONFIG_DIR=str(folder), YOLO_VERBOSE="false")


def box(name, x, y, width, height):
    return {"class": name, "x": x, "y": y, "width": width, "height": height}


def by_pycocotools(split):
    from pycocotools.coco import COCO

    coco = COCO(folder / f"our coco/annotations/instances_{split}.json")
    for image in coco.imgs.values():
        sides = [image["width"], image["height"]] * 2
        boxes = [
            box(coco.cats[one["category_id"]]["name"], *(pixels / side for pixels, side in zip(one["bbox"], sides)))
            for one in coco.imgToAnns[image["id"]]
        ]
        yield {"file": str(folder / "our coco/images" / split / image["file_name"]), "split": split, "boxes": boxes}


def by_ultralytics(split):
    from ultralytics.data import utils
    from ultralytics.data.dataset import YOLODataset

    utils.check_font = lambda *_: None
    settings = utils.check_det_dataset(str(folder / "our yolo/data.yaml"), autodownload=False)
    for image in YOLODataset(settings[split], data=settings, augment=False).labels:
        boxes = [
            box(settings["names"][int(label)], x - width / 2, y - height / 2, width, height)
            for (label,), (x, y, width, height) in zip(image["cls"].tolist(), image["bboxes"].tolist())
        ]
        yield {"file": image["im_file"], "split": split, "boxes": boxes}


with contextlib.redirect_stdout(sys.stderr):
    loaders = {"pycocotools": by_pycocotools, "Ultralytics": by_ultralytics}
    loaded = {name: [image for split in ("train", "test") for image in load(split)] for name, load in loaders.items()}
answer(loaded)
