"""Trains a small detector on each of some sets of pictures, and gives its COCO average precision at an overlap of 0.5.

It is of the FCOS kind (Tian et al. 2019): convolutions over a frozen ResNet-18 give every place a class and the distances
to its box's sides. It shares nothing with DINOv2, by which the pictures were chosen.
"""

import contextlib
import sys

import numpy as np
import timm
import torch
from exchange import answer, given
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torch import nn
from torch.nn.functional import interpolate
from torchvision.ops import batched_nms, generalized_box_iou_loss, sigmoid_focal_loss

SIDE, GRID, WIDTH = 384, 24, 96
STEPS, BATCH = 500, 8

request = given()
CLASSES = request["classes"]
backbone = timm.create_model("resnet18.a1_in1k", pretrained=True, features_only=True, out_indices=(3, 4)).eval()
steps = (torch.arange(GRID) + 0.5) / GRID
PLACES = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1).reshape(-1, 2)


@torch.no_grad()
def maps_of(picture, mirrored=False):
    pixels = torch.from_numpy(np.array(Image.open(picture["file"]).convert("RGB").resize((SIDE, SIDE)))) / 255
    image = ((pixels - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])).permute(2, 0, 1)
    return [level[0] for level in backbone((image.flip(2) if mirrored else image)[None])]


def targets_of(picture, mirrored):
    """A place belongs to the smallest box whose middle is near it."""
    classes, corners = torch.zeros(GRID**2, CLASSES), torch.zeros(GRID**2, 4)
    for box in sorted(picture["boxes"], key=lambda box: -box["width"] * box["height"]):
        size = torch.tensor([box["width"], box["height"]])
        start = torch.tensor([1 - box["x"] - box["width"] if mirrored else box["x"], box["y"]])
        near = ((PLACES - start - size / 2).abs() <= (size / 2).clamp(0.5 / GRID, 1.5 / GRID)).all(1)
        classes[near] = torch.eye(CLASSES)[box["label"]]
        corners[near] = torch.cat([start, start + size])
    return classes, corners


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.fine, self.coarse = (nn.Sequential(nn.BatchNorm2d(n), nn.Dropout2d(0.1), nn.Conv2d(n, WIDTH, 1)) for n in (256, 512))
        self.tower = nn.Sequential(
            nn.ReLU(), nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.GroupNorm(8, WIDTH), nn.ReLU(), nn.Conv2d(WIDTH, CLASSES + 4, 3, padding=1)
        )
        self.tower[-1].bias.data[:CLASSES] = -4.6

    def forward(self, fine, coarse):
        out = self.tower(self.fine(fine) + interpolate(self.coarse(coarse), scale_factor=2)).flatten(2).transpose(1, 2)
        reach = out[..., CLASSES:].exp() / GRID
        return out[..., :CLASSES], torch.cat([PLACES - reach[..., :2], PLACES + reach[..., 2:]], -1)


def trained_on(pictures):
    torch.manual_seed(request["seed"])
    rows = [(*maps_of(picture, mirrored), *targets_of(picture, mirrored)) for picture in pictures for mirrored in (False, True)]
    columns = [torch.stack(column) for column in zip(*rows)]
    head = Head()
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(rows), (BATCH,))
        fine, coarse, classes, corners = (column[batch] for column in columns)
        scores, boxes = head(fine, coarse)
        objects = classes.any(-1)
        loss = sigmoid_focal_loss(scores, classes, reduction="sum") + generalized_box_iou_loss(boxes[objects], corners[objects], "sum")
        optimiser.zero_grad()
        (loss / objects.sum().clamp(min=1)).backward()
        optimiser.step()
        schedule.step()
    return head.eval()


@torch.no_grad()
def detections(head, image_id, maps):
    scores, boxes = (part[0] for part in head(*(level[None] for level in maps)))
    best, places = scores.sigmoid().flatten().topk(300)
    boxes, labels = boxes[places // CLASSES], places % CLASSES
    for kept in batched_nms(boxes, best, labels, 0.5)[:100]:
        x, y, right, bottom = boxes[kept].tolist()
        yield {"image_id": image_id, "category_id": int(labels[kept]), "bbox": [x, y, right - x, bottom - y], "score": float(best[kept])}


def precision_of(found):
    boxes = [(image_id, box) for image_id, picture in enumerate(request["test"]) for box in picture["boxes"]]
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": image_id} for image_id in range(len(request["test"]))],
        "categories": [{"id": label} for label in range(CLASSES)],
        "annotations": [
            {"id": place + 1, "image_id": image_id, "category_id": box["label"], "iscrowd": 0, "area": 1}
            | {"bbox": [box[name] for name in ("x", "y", "width", "height")]}
            for place, (image_id, box) in enumerate(boxes)
        ],
    }
    truth.createIndex()
    scoring = COCOeval(truth, truth.loadRes(found), "bbox")
    scoring.params.iouThrs = np.array([0.5])
    scoring.evaluate()
    scoring.accumulate()
    scoring.summarize()
    return round(100 * float(scoring.stats[1]), 1)


with contextlib.redirect_stdout(sys.stderr):
    test = [maps_of(picture) for picture in request["test"]]
    heads = [trained_on(pictures) for pictures in request["trainings"]]
    precisions = [precision_of([box for place, maps in enumerate(test) for box in detections(head, place, maps)]) for head in heads]
answer(precisions)
