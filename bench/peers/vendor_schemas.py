"""Checks packages against the API models that CVAT and Amazon publish in their own SDKs."""

import json
import re
from pathlib import Path

import botocore.session
from cvat_sdk.api_client import models
from exchange import answer, given


def cvat_labels(folder):
    """The SDK refuses a name that is too long, and a field or a type of label that CVAT does not have."""
    labels = json.loads(Path(folder, "labels.json").read_text("utf8"))
    for label in labels:
        assert set(label) <= set(models.PatchedLabelRequest.attribute_map.values()), label
    requests = [models.PatchedLabelRequest(**{**label, "type": models.LabelType(label["type"])}) for label in labels]
    return [label.name for label in models.TaskWriteRequest(name="batch", labels=requests).labels]


def ground_truth_labels(folder):
    """Amazon has no schema for these files. Its API model spells the category file out, and has the pattern of an address."""
    shape = botocore.session.get_session().get_service_model("sagemaker").shape_for
    described = shape("CreateLabelingJobRequest").members["LabelCategoryConfigS3Uri"].documentation
    categories = json.loads(Path(folder, "labels.json").read_text("utf8"))
    assert f'"document-version": "{categories["document-version"]}"' in described
    assert list(categories) == ["document-version", "labels"] and '"labels": [{"label": ' in described
    address = shape("S3Uri").metadata
    for line in Path(folder, "input.manifest").read_text("utf8").splitlines():
        source = json.loads(line)["source-ref"]
        found = re.fullmatch(address["pattern"], source)
        assert found and len(source) <= address["max"] and Path(folder, found[3]).is_file(), source
    return [entry["label"] for entry in categories["labels"]]


if __name__ == "__main__":
    data = given()
    answer({"cvat": cvat_labels(data["cvat"]), "groundTruth": ground_truth_labels(data["groundTruth"])})
