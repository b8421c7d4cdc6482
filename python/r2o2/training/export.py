"""Exports a fitted selector to the files that Java's `Models` reads."""

import math
import warnings
import zlib
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from r2o2 import table
from r2o2.training import model_directory
from r2o2.training.dataset import Dataset
from r2o2.training.schedule import Schedule
from r2o2.training.selector import Selector

with warnings.catch_warnings():
    # skl2onnx imports a module that scikit-learn 1.10 has made unnecessary.
    warnings.filterwarnings("ignore", ".*enable_iterative_imputer")
    import skl2onnx
    from skl2onnx.common.data_types import FloatTensorType

_INPUT, _OUTPUT = "features", "scores"
# Versions that the Java part's ONNX Runtime supports.
_OPSETS = {"": 17, "ai.onnx.ml": 3}
_IR_VERSION = 8
# These optional attributes account for a fifth of a forest's file size.
_UNUSED_ATTRIBUTES = {"nodes_hitrates", "nodes_missing_value_tracks_true"}


def to_onnx(selector: Selector) -> dict[str, bytes]:
    """The models by file name."""
    component_count = len(selector.components)
    graphs = {
        f"{cost}-{name}.onnx": _convert_regressor(forest, 1)
        for cost, forests in (("time", selector.regressors), ("memory", selector.memory_regressors))
        for name, forest in forests.items()
    }
    for name, ranker in selector.rankers.items():
        graph = (
            _convert_stumps(ranker.stumps)
            if name == "pairwise"
            else _convert_regressor(ranker, component_count)
        )
        graphs[f"rank-{name}.onnx"] = graph
    return {file: _serialize_graph(graph) for file, graph in graphs.items()}


def build_manifest(
    data: Dataset,
    selector: Selector,
    schedule: Schedule,
    r2: Sequence[float],
    seed: int,
    models: Mapping[str, bytes],
) -> bytes:
    """The manifest, in the syntax of `java.util.Properties`."""
    features, names = selector.features, np.array(data.metric_names)
    additions: dict[str, Iterable[object]] = {
        "probe": data.probe_names,
        "limit": [float(data.time_limits.max())],
    }
    entries: dict[str, Iterable[object]] = {
        "format": [table.get_format(data.probe_names)],
        "seed": [seed],
        "rows": [len(data.metrics)],
        "scikit-learn": [version("scikit-learn")],
        "components": data.components,
        "r2": r2,
        "metrics": data.metric_names,
        **(additions if data.probe_names else {}),
        "features.logarithmic": names[features.logarithmic],
        "features.offset": features.offset.tolist(),
        "features.scale": features.scale.tolist(),
        "features.rankers": names[features.ranker_columns],
        "race.defaults": schedule.defaults,
        "race.head-starts": [schedule.head_starts[name] for name in schedule.defaults],
        "race.probes": schedule.probes,
        "race.probe-limits": schedule.probes.values(),
        "race.third-place": [schedule.third_slot_start],
        "race.default-limit": [schedule.default_limit] if schedule.default_limit < math.inf else [],
        **{
            model_directory.CHECKSUM_PREFIX + file: [f"{zlib.crc32(model):x}"]
            for file, model in models.items()
        },
    }
    lines = [f"{key}={' '.join(map(str, values))}" for key, values in entries.items()]
    return "\n".join([model_directory.MANIFEST_HEADER, *lines, ""]).encode("ascii")


def _convert_regressor(estimator: Any, output_count: int) -> onnx.GraphProto:
    # Without `final_types`, a tree with several outputs would declare only one.
    return _convert_estimator(
        estimator, final_types=[(_OUTPUT, FloatTensorType([None, output_count]))]
    )


def _convert_estimator(estimator: Any, **settings: object) -> onnx.GraphProto:
    inputs = [(_INPUT, FloatTensorType([None, estimator.n_features_in_]))]
    model: onnx.ModelProto = skl2onnx.convert_sklearn(
        estimator, name="r2o2", initial_types=inputs, target_opset=_OPSETS, **settings
    )
    return model.graph


def _convert_stumps(stumps: Sequence[Any]) -> onnx.GraphProto:
    """Concatenates the stumps' labels in one graph, which loads faster than separate files."""
    nodes: list[onnx.NodeProto] = []
    constants: list[TensorProto] = []
    columns = []
    for index, stump in enumerate(stumps):
        converted = _convert_estimator(stump, options={"zipmap": False})
        graph = onnx.compose.add_prefix_graph(converted, f"pair{index}_", rename_inputs=False)
        columns.append(f"vote{index}")
        nodes += [*graph.node, helper.make_node("Flatten", [graph.output[0].name], columns[-1:])]
        constants += graph.initializer
    nodes.append(helper.make_node("Concat", columns, ["votes"], axis=1))
    nodes.append(helper.make_node("Cast", ["votes"], [_OUTPUT], to=TensorProto.FLOAT))
    output = helper.make_tensor_value_info(_OUTPUT, TensorProto.FLOAT, [None, len(stumps)])
    return helper.make_graph(nodes, "r2o2", graph.input, [output], constants)


def _normalize_graph(graph: onnx.GraphProto, names: dict[str, str]) -> None:
    """Drop unused attributes and renumber the values, whose skl2onnx names vary between calls."""

    def get_canonical_name(name: str) -> str:
        return names.setdefault(name, f"v{len(names)}")

    for node in graph.node:
        node.ClearField("name")
        node.input[:] = [get_canonical_name(name) for name in node.input]
        node.output[:] = [get_canonical_name(name) for name in node.output]
        for attribute in list(node.attribute):
            if attribute.name in _UNUSED_ATTRIBUTES:
                node.attribute.remove(attribute)
            elif attribute.HasField("g"):
                _normalize_graph(attribute.g, names)
    for value in (*graph.input, *graph.output, *graph.value_info):
        value.name = get_canonical_name(value.name)
    for constant in graph.initializer:
        constant.name = get_canonical_name(constant.name)


def _serialize_graph(graph: onnx.GraphProto) -> bytes:
    _normalize_graph(graph, {name: name for name in (_INPUT, _OUTPUT, "")})
    opsets = [
        helper.make_opsetid(domain, opset_version) for domain, opset_version in _OPSETS.items()
    ]
    model = helper.make_model(
        graph, opset_imports=opsets, ir_version=_IR_VERSION, producer_name="r2o2"
    )
    content: bytes = model.SerializeToString(deterministic=True)
    return content
