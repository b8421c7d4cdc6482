"""Embedding training, its metrics and its file formats."""

import json
from functools import partial
from unittest import mock

import hypothesis
import numpy as np
import onnxruntime
import pytest
import safetensors
import safetensors.torch
import torch
from hypothesis import given
from hypothesis import strategies as st

import r2o2
from commandline import write_ontology
from r2o2.embedding import (
    box_loss,
    forms,
    metrics,
    optimization,
    sampling,
    settings,
    storage,
    training,
)
from r2o2.embedding.scoring import Scorer
from r2o2.embedding.trained import create_model
from r2o2.embedding.words import LabelIndex
from reference_losses import compute_loss

# The tensors are tiny, and on a busy machine further threads only spin.
torch.set_num_threads(1)

# Siblings share an existential restriction, which predicts a held-out class's superclass.
FAMILIES = [
    *(f"SubClassOf(:M{n} :F{n % 12})" for n in range(240)),
    *(f"SubClassOf(:M{n} ObjectSomeValuesFrom(:livesIn :H{n % 12}))" for n in range(240)),
    *(f"SubClassOf(:F{n} :Animal)" for n in range(12)),
    "EquivalentClasses(:Fish ObjectIntersectionOf(:Animal ObjectSomeValuesFrom(:isIn :H0)))",
    "DisjointClasses(:H0 :Animal)",
    "SubObjectPropertyOf(:livesIn :isIn)",
    "TransitiveObjectProperty(:isIn)",
]


def ignore_progress(_stage):
    pass


@pytest.fixture(scope="module")
def zoo_ontology(tmp_path_factory):
    return r2o2.load(write_ontology(tmp_path_factory.mktemp("zoo") / "zoo.ofn", *FAMILIES))


@pytest.fixture(scope="module")
def split(zoo_ontology):
    return forms.split_pairs(
        forms.read_normal_forms(zoo_ontology._workspace.getEmbeddingQueries()), 0
    )


@pytest.fixture(scope="module")
def output_files(zoo_ontology, tmp_path_factory):
    directory = tmp_path_factory.mktemp("files")
    zoo_ontology.embed(directory / "zoo.safetensors", onnx=directory / "zoo.onnx", epochs=20)
    return directory / "zoo.safetensors", directory / "zoo.onnx"


def test_the_default_model_beats_the_frequency_baseline(zoo_ontology):
    result = zoo_ontology.embed()
    assert result["ranking"]["score"]["median"] <= 2 < result["ranking"]["frequency"]["median"]
    assert [result["accuracy"][kind]["pairs"] for kind in ("training", "test")] == [178, 25]
    assert result["validation_pairs"] == 50


@pytest.mark.parametrize("model", ["emel", "elem"])
def test_training_nests_subclass_balls(tmp_path, model):
    axioms = [f"SubClassOf(:C{n} :C{n // 4})" for n in range(1, 100)]
    tree = r2o2.load(write_ontology(tmp_path / "tree.ofn", *axioms))
    before, after = (tree.embed(model=model, epochs=n, split=False) for n in (1, 200))
    for kind in "training", "inferred":
        assert before["accuracy"][kind]["overlap"] < 0.1 < 0.9 < after["accuracy"][kind]["overlap"]
    assert after["accuracy"]["training"]["nested"] > 0.9


def test_inferred_pairs_follow_from_the_training_axioms_alone(tmp_path):
    chain = [f"SubClassOf(:C{n:02} :C{n + 1:02})" for n in range(40)]
    ontology = r2o2.load(write_ontology(tmp_path / "o.ofn", *chain))
    split = forms.split_pairs(forms.read_normal_forms(ontology._workspace.getEmbeddingQueries()), 0)
    removed_edges = [-1, *sorted(np.vstack(split[1:])[:, 0]), 40]
    expected = sum((size - 1) * (size - 2) // 2 for size in np.diff(removed_edges))
    result = ontology.embed(epochs=1)
    assert (result["accuracy"]["inferred"]["pairs"], result["test_pairs_inferred"]) == (expected, 0)


def test_nested_and_overlap_accuracy_definitions():
    model = create_model(settings.resolve_settings("emel", dimensions=1))
    sub = model.decode_shape(torch.tensor([[0.5, 0.5], [1.0, 0.5], [2.0, 0.5], [0.0, 2.0]]))
    sup = model.decode_shape(torch.tensor([[0.0, 1.0]] * 4))
    boxes = create_model(settings.resolve_settings("box2el", dimensions=1))
    as_boxes = [(centre, radius[:, None]) for centre, radius in (sub, sup)]
    for geometry, shapes in (model, (sub, sup)), (boxes, as_boxes):
        assert geometry.is_nested(*shapes).tolist() == [True, False, False, False]
        assert geometry.overlaps(*shapes).tolist() == [True, True, False, False]


@given(st.lists(st.integers(0, 3), min_size=3, max_size=9))
def test_ranks_exclude_the_query_class_and_average_ties(counts):
    scorer = Scorer(torch.zeros(len(counts), 2), torch.tensor(counts, dtype=torch.float32))
    others = sorted(counts[1:], reverse=True)
    ranks = [rank for rank, count in enumerate(others, 1) if count == counts[1]]
    for score_function in scorer.get_frequencies, scorer.compute_scores:
        assert scorer.compute_ranks(
            score_function, np.array([[0, 1]]), ignore_progress
        ).tolist() == [np.mean(ranks)]


def test_rank_summary_statistics():
    result = metrics.summarize_ranks(torch.tensor([1.0, 10.0, 142.0]), 201)
    assert (result["hits_at_10"], result["median"], result["auc"]) == (2 / 3, 10, 0.75)


# For each form, the columns that hold a property.
PROPERTY_COLUMNS = {"nf3": [1], "nf4": [0], "subproperty": [0, 1], "chain": [0, 1, 2]}


@st.composite
def random_forms(draw):
    """Few concepts give repeated operands and the dense update; many give the sparse one."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    concept_count, property_count = draw(st.sampled_from([6, 20, 300])), 4
    required_form = draw(st.sampled_from(["nf1", "nf2", "nf3", "nf4"]))
    tables = {}
    for form, column_count in forms.COLUMN_COUNTS.items():
        row_count = draw(st.sampled_from([1, 7, 24] if form == required_form else [0, 1, 7, 24]))
        tables[form] = rng.integers(concept_count, size=(row_count, column_count))
        tables[form][:, PROPERTY_COLUMNS.get(form, [])] %= property_count
    return forms.NormalForms([], [], concept_count, property_count, 0, 0, tables)


@pytest.fixture
def double_precision():
    torch.set_default_dtype(torch.float64)
    yield
    torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("name", settings.DEFAULTS)
@pytest.mark.usefixtures("double_precision")
@given(random_forms(), st.sampled_from([1, 10, 24]), st.sampled_from([-0.1, 0.1]))
@hypothesis.settings(max_examples=25, derandomize=True)
def test_optimizer_matches_autograd_and_torch_sparse_adam(name, normal_forms, batch_size, margin):
    run_settings = settings.resolve_settings(
        name, batch_size=batch_size, dimensions=3, margin=margin, rate=0.2
    )
    model = create_model(run_settings)
    initial = model.init_parameters(normal_forms, torch.Generator().manual_seed(0))
    batches = [next(sampling.sample_batches(normal_forms, run_settings, n)) for n in range(3)]
    with mock.patch.object(box_loss, "_CPU_CHUNK_SIZE", 8):
        row_counts = {form: len(rows) for form, rows in batches[0].items()}
        optimizer = optimization.SparseAdam(model, initial, row_counts, run_settings.rate)
    tables = {table: rows.clone().requires_grad_() for table, rows in initial.items()}
    reference = torch.optim.SparseAdam(tables.values(), run_settings.rate)

    def look_up_rows(batch, table, form, column):
        indices = torch.from_numpy(batch[form][:, column])
        return torch.nn.functional.embedding(indices, tables[table], sparse=True)

    for batch in batches:
        with mock.patch.object(box_loss, "_MIN_PREFETCH_BYTES", 0):
            optimizer.step(batch)
        reference.zero_grad()
        compute_loss(name, partial(look_up_rows, batch), batch, margin).backward()
        reference.step()
    # Adam is invariant to the scale of the gradient, so the moments are compared too.
    parameters, first_moments, _ = map(optimizer.read_tables, optimizer.state)
    for table, rows in tables.items():
        expected_moment = reference.state[rows].get("exp_avg", torch.zeros_like(rows))
        torch.testing.assert_close(first_moments[table].cpu(), expected_moment, atol=1e-5, rtol=0)
        torch.testing.assert_close(parameters[table].cpu(), rows.detach(), atol=1e-5, rtol=0)


def test_an_interrupted_run_resumes_to_the_same_result(split, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_INTERVAL_S", 0)
    run_settings, checkpoint = (
        settings.resolve_settings(epochs=24, dimensions=8),
        tmp_path / "checkpoint",
    )

    def interrupt_at_epoch_13(stage):
        if "13 of 24" in stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.Trainer(split, run_settings, checkpoint).run(interrupt_at_epoch_13)
    with pytest.raises(r2o2.BadInputError, match="with epochs 24, not 30; delete it"):
        training.Trainer(split, run_settings._replace(epochs=30), checkpoint)
    with pytest.raises(r2o2.BadInputError, match="another ontology"):
        training.Trainer(forms.split_pairs(split.training, 0), run_settings, checkpoint)
    resumed = training.Trainer(split, run_settings, checkpoint)
    assert resumed.epoch == 13
    uninterrupted = training.Trainer(split, run_settings).run(ignore_progress)
    torch.testing.assert_close(resumed.run(ignore_progress).tables, uninterrupted.tables)
    assert list(tmp_path.iterdir()) == [checkpoint]


def test_onnx_scorer_matches_pytorch(output_files):
    embedding = storage.load(output_files[0])
    session = onnxruntime.InferenceSession(output_files[1])
    assert json.loads(session.get_modelmeta().custom_metadata_map["classes"]) == embedding.classes
    classes = np.array([3, 200, 0])
    (scores,) = session.run(["scores"], {"classes": classes})
    expected = embedding.create_scorer().compute_scores(torch.from_numpy(classes)).cpu()
    np.testing.assert_allclose(scores, expected, atol=1e-3)


def bump_format_version(content):
    return content.replace(b'"format":"1"', b'"format":"2"')


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda content: content[:-100], "damaged"),
        (lambda content: content[:-1] + bytes([content[-1] ^ 1]), "checksum"),
        (lambda content: content.replace(b"#M17", b"#M71"), "checksum"),
        (lambda content: b"", "not a valid embedding"),
        (lambda content: safetensors.torch.save({"x": torch.ones(1)}), "not a valid embedding"),
        (bump_format_version, "has format 2"),
    ],
)
def test_corrupt_embedding_file_is_rejected(zoo_ontology, output_files, tmp_path, change, message):
    path = tmp_path / "changed"
    path.write_bytes(change(output_files[0].read_bytes()))
    with pytest.raises(r2o2.BadInputError, match=message):
        zoo_ontology.suggest(":M1", embedding=path)


def test_stored_embedding_must_cover_all_classes(output_files, tmp_path):
    subset = r2o2.load(
        write_ontology(tmp_path / "o.ofn", "SubClassOf(:M1 :F2)", "SubClassOf(:F1 :H1)")
    )
    assert subset.suggest(":M1", min_score=0, embedding=output_files[0])[0].superclass.label == "F1"
    subset.add("Class: Newcomer")
    with pytest.raises(r2o2.BadInputError, match=r"lacks 1 of the 5 classes, such as .*Newcomer"):
        subset.suggest(embedding=output_files[0])


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"model": "transe"}, "no model"),
        ({"epochs": 0}, "epochs must be"),
        ({"seed": -1}, "seed must be"),
        ({"rate": float("nan")}, "rate must be"),
        ({"rate": 1e30, "epochs": 3}, "diverged"),
        ({"onnx": "scorer.txt"}, "must end in .onnx"),
        ({"output": "no/such/directory/x"}, "cannot write"),
    ],
)
def test_invalid_settings_are_rejected(zoo_ontology, overrides, message):
    with pytest.raises(r2o2.BadInputError, match=message):
        zoo_ontology.embed(**overrides)


def test_label_coverage_normalises_spelling_and_ignores_common_words():
    labels = ["X LeftFemur", "x femur", "X_left_arm", "X 1", "X 2", "X 3"]
    coverage = LabelIndex(labels).compute_coverage(np.arange(2), np.arange(6)).T.cpu()
    assert coverage[0, 1] == pytest.approx(1)
    assert coverage[1, 0] == pytest.approx(0.5)
    assert 0 < coverage[0, 2] < 0.5
    assert not coverage[:, 3:].any()
