"""Loads labelpick's exports of masks with pycocotools and with Ultralytics, and counts each image's wrong pixels."""

import contextlib
import os
import sys
from pathlib import Path

import numpy as np
from exchange import answer, given
from lit import wrong_in
from pycocotools import mask as rle
from pycocotools.coco import COCO

folder = Path(given()["folder"])
# It would otherwise report to its makers, and fetch a font.
os.environ.update(YOLO_OFFLINE="true", YOLO_CONFIG_DIR=str(folder), YOLO_VERBOSE="false")


def by_pycocotools():
    coco = COCO(folder / "our coco/annotations/instances_train.json")
    for one in coco.anns.values():
        yield wrong_in(coco.annToMask(one), folder / "our coco/images/train" / coco.imgs[one["image_id"]]["file_name"])


def by_ultralytics():
    from ultralytics.data import utils
    from ultralytics.data.dataset import YOLODataset

    utils.check_font = lambda *_: None
    settings = utils.check_det_dataset(str(folder / "our yolo/data.yaml"), autodownload=False)
    for split in ("train", "val"):
        for image in YOLODataset(settings[split], data=settings, task="segment", augment=False).labels:
            height, width = image["shape"]
            polygons = [(np.array(points) * (width, height)).ravel().tolist() for points in image["segments"]]
            yield wrong_in(rle.decode(rle.merge(rle.frPyObjects(polygons, height, width))), image["im_file"])


with contextlib.redirect_stdout(sys.stderr):
    loaded = {"pycocotools": list(by_pycocotools()), "Ultralytics": list(by_ultralytics())}
answer(loaded)
