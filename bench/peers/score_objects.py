"""Scores labelpick's predictions.json with other people's code, and holds its exported model to that file."""

import contextlib
import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from exchange import answer, given
from PIL import Image, ImageOps
from pycocotools import mask as rle
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

RUN_ON, SURE = 12, 0.3

request = given()
folder, root = Path(request["folder"]), Path(request["root"])
session = onnxruntime.InferenceSession(Path(request["model"], "model.onnx"))
classes = json.loads(session.get_modelmeta().custom_metadata_map["classes"])


def run(image):
    pixels = np.asarray(ImageOps.exif_transpose(Image.open(folder / "pool" / image["file_name"])).convert("RGB"))
    return session.run(None, {"image": pixels})


def of_boxes(truth, found, images):
    results = [one for image in images for one in found.imgToAnns[image["id"]]]
    scoring = COCOeval(truth, truth.loadRes([dict(one) for one in results]), "bbox")
    scoring.evaluate()
    scoring.accumulate()
    scoring.summarize()
    matched = []
    for image in images[:RUN_ON]:
        boxes, _, labels = run(image)
        boxes[:, 2:] -= boxes[:, :2]
        for one in found.imgToAnns[image["id"]]:
            if one["score"] >= SURE:
                own = boxes[labels == found.cats[one["category_id"]]["name"]]
                matched.append(len(own) > 0 and rle.iou(own.astype(float), [one["bbox"]], [0]).max() > 0.9)
    return scoring.stats[1], np.mean(matched)


def of_masks(_, found, images):
    """Against the set's own PNGs, so that nothing of labelpick's reading is in it."""
    names = (root / "classes.txt").read_text().split("\n")
    confusion, same = np.zeros((len(names), len(names))), []
    for place, image in enumerate(images):
        truth = np.asarray(Image.open(root / "masks" / Path(image["file_name"]).with_suffix(".png")))
        painted = np.zeros_like(truth)
        for one in found.imgToAnns[image["id"]]:
            painted[found.annToMask(one) > 0] = names.index(found.cats[one["category_id"]]["name"])
        labeled = truth != (names.index("void") if "void" in names else -1)
        np.add.at(confusion, (truth[labeled], painted[labeled]), 1)
        if place < RUN_ON:
            same.append(np.mean(np.array([names.index(name) for name in classes])[run(image)[0]] == painted))
    either = confusion.sum(0) + confusion.sum(1) - confusion.diagonal()
    return np.mean(confusion.diagonal()[either > 0] / either[either > 0]), np.mean(same)


with contextlib.redirect_stdout(sys.stderr):
    truth, found = COCO(folder / "coco/annotations/instances_test.json"), COCO(folder / "predictions/predictions.json")
    score, agreement = (of_boxes if request["task"] == "boxes" else of_masks)(truth, found, [found.imgs[id] for id in truth.imgs])
answer({"outside": f"{100 * score:.1f}", "exported model agrees": f"{100 * agreement:.1f}%"})
