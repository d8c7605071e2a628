"""Reads labelpick's masks with Datumaro, and writes its own in the formats that CVAT exports with it."""

import shutil
from pathlib import Path

import datumaro as dm
from exchange import answer, given
from lit import lit_in, wrong_in

request = given()
folder = Path(request["folder"])


def wrong_by_image(source, kind, images):
    files = {file.stem: file for file in images.rglob("*.*")}
    return [
        wrong_in(mark.image, files[Path(item.id).name])
        for item in dm.Dataset.import_from(str(source), kind)
        for mark in item.annotations
        if isinstance(mark, dm.Mask)
    ]


def archive_as(kind, **options):
    items = [
        dm.DatasetItem(id=file.stem, subset="train", media=dm.Image.from_file(path=str(file)), annotations=[dm.Mask(lit_in(file), label=1)])
        for file in (folder / "order/images").iterdir()
    ]
    out = str(folder / f"datumaro {kind}")
    dm.Dataset.from_iterable(items, categories=["background", request["name"]]).export(out, kind, save_media=True, **options)
    return shutil.make_archive(out, "zip", out)


answer(
    {
        "Datumaro, from COCO": wrong_by_image(folder / "our coco", "coco_instances", folder / "our coco/images"),
        "Datumaro, from CVAT's pre-labels": wrong_by_image(folder / "our cvat/prelabels.xml", "cvat", folder / "our cvat/images"),
        "archives": {
            "coco_instances": archive_as("coco_instances", segmentation_mode="mask"),
            "voc_segmentation": archive_as("voc_segmentation", label_map="source"),
            "camvid": archive_as("camvid", label_map="source"),
        },
    }
)
