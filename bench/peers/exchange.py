"""A peer reads JSON from standard input, and prints JSON."""

import base64
import json
import sys

import numpy as np


def unpack(value):
    if "bytes" not in value:
        return value
    return np.frombuffer(base64.b64decode(value["bytes"]), np.float32).reshape(-1, value["columns"]).copy()


def given():
    return json.load(sys.stdin, object_hook=unpack)


def answer(value):
    json.dump(value, sys.stdout, default=lambda array: array.tolist())
