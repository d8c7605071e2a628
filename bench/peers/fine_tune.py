"""Fine-tunes a small detector, torchvision's FCOS on an ImageNet ResNet-18, and gives its AP50 and its time."""

import contextlib
import random
import sys
import time

import numpy as np
import timm
import torch
from exchange import answer, given
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torchvision.models.detection import FCOS
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.fcos import FCOSHead
from torchvision.ops import FeaturePyramidNetwork

SIDE, WIDTH, EPOCHS, BATCH = 320, 64, 15, 4

request = given()
names = sorted({one["class"] for picture in request["train"] + request["test"] for one in picture["objects"]})


class Backbone(torch.nn.Module):
    out_channels = WIDTH

    def __init__(self):
        super().__init__()
        self.body = timm.create_model("resnet18.a1_in1k", pretrained=True, features_only=True, out_indices=(2, 3, 4))
        self.pyramid = FeaturePyramidNetwork([128, 256, 512], WIDTH)

    def forward(self, images):
        return self.pyramid({str(level): maps for level, maps in enumerate(self.body(images))})


def example(picture, mirrored=False):
    pixels = torch.from_numpy(np.array(Image.open(picture["file"]).convert("RGB").resize((SIDE, SIDE)))).permute(2, 0, 1) / 255
    boxes = torch.tensor([[one["box"][part] for part in ("x", "y", "width", "height")] for one in picture["objects"]]).reshape(-1, 4)
    if mirrored:
        pixels, boxes[:, 0] = pixels.flip(2), 1 - boxes[:, 0] - boxes[:, 2]
    boxes[:, 2:] += boxes[:, :2]
    return pixels, {"boxes": SIDE * boxes, "labels": torch.tensor([names.index(one["class"]) for one in picture["objects"]], dtype=torch.long)}


def trained():
    anchors = AnchorGenerator(((8,), (16,), (32,)), ((1.0,),) * 3)
    model = FCOS(Backbone(), len(names), SIDE, SIDE, anchor_generator=anchors, head=FCOSHead(WIDTH, 1, len(names), 2), score_thresh=0.05)
    # From 0, the ReLU on a box's sides can die in the first steps.
    torch.nn.init.constant_(model.head.regression_head.bbox_reg.bias, 2.0)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = EPOCHS * len(request["train"]) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, total_steps=steps)
    for _ in range(steps):
        images, targets = zip(*(example(picture, random.random() < 0.5) for picture in random.sample(request["train"], BATCH)))
        optimiser.zero_grad()
        sum(model(images, targets).values()).backward()
        optimiser.step()
        schedule.step()
    return model.eval()


def annotations(image, marks):
    for place, (x, y, right, bottom) in enumerate(marks["boxes"].tolist()):
        score = {"score": float(marks["scores"][place])} if "scores" in marks else {}
        yield {"image_id": image, "category_id": int(marks["labels"][place]), "bbox": [x, y, right - x, bottom - y], "iscrowd": 0, "area": 1} | score


with contextlib.redirect_stdout(sys.stderr):
    torch.manual_seed(0)
    random.seed(0)
    started = time.perf_counter()
    model = trained()
    seconds = time.perf_counter() - started
    test = [example(picture) for picture in request["test"]]
    with torch.no_grad():
        found = [one for image, (pixels, _) in enumerate(test) for one in annotations(image, model([pixels])[0])]
    true = [one for image, (_, marks) in enumerate(test) for one in annotations(image, marks)]
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": image} for image in range(len(test))],
        "categories": [{"id": label} for label in range(len(names))],
        "annotations": [one | {"id": place + 1} for place, one in enumerate(true)],
    }
    truth.createIndex()
    scoring = COCOeval(truth, truth.loadRes(found), "bbox")
    scoring.evaluate()
    scoring.accumulate()
    scoring.summarize()
answer({"outside": f"{100 * scoring.stats[1]:.1f}", "seconds": f"{seconds:.0f}"})
