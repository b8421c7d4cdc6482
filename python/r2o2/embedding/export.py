"""The scorer as an ONNX model, for programs that have neither R2O2 nor PyTorch."""

import json

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from r2o2.embedding.scoring import DISTANCE_WEIGHT
from r2o2.embedding.storage import FORMAT
from r2o2.embedding.trained import Embedding

_OPSET, _IR_VERSION = 17, 8


def to_onnx(embedding: Embedding) -> bytes:
    scorer = embedding.create_scorer()
    constants = {
        "queries": scorer.queries.cpu().numpy(),
        "keys": scorer.keys.T.cpu().numpy(),
        "prior": scorer.prior.cpu().numpy(),
        "sharpness": np.array(DISTANCE_WEIGHT, np.float32),
    }
    nodes = [
        helper.make_node("Gather", ["queries", "classes"], ["chosen"]),
        helper.make_node("MatMul", ["chosen", "keys"], ["distances"]),
        helper.make_node("Log", ["distances"], ["logarithms"]),
        helper.make_node("Mul", ["logarithms", "sharpness"], ["costs"]),
        helper.make_node("Sub", ["prior", "costs"], ["scores"]),
    ]
    graph = helper.make_graph(
        nodes,
        "r2o2",
        [helper.make_tensor_value_info("classes", TensorProto.INT64, ["n"])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["n", len(embedding.classes)])],
        [numpy_helper.from_array(array, name) for name, array in constants.items()],
    )
    model = helper.make_model(
        graph,
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
        producer_name="r2o2",
        model_version=FORMAT,
    )
    helper.set_model_props(model, {"classes": json.dumps(embedding.classes)})
    content: bytes = model.SerializeToString()
    return content
