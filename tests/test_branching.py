import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

import r2o2
from commandline import Command, write_ontology
from r2o2.branching import episodes, instances, learning, lwb
from r2o2.branching.instances import TrainingInstance
from r2o2.errors import BadInputError
from r2o2.measuring.corpus import Entry

FAMILIES = ("branch", "d4", "dum", "grz", "lin", "path", "ph", "poly", "t4p")
VARIABLES = ("p0", "p1", "p2", "p3")

propositions = st.recursive(
    st.sampled_from([*VARIABLES, "true", "false"]),
    lambda inner: (
        st.builds("(~{})".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from(["&", "v", "->", "<->"]), inner)
    ),
    max_leaves=25,
)


def parse_instance(text):
    return TrainingInstance(text, "test", instances.encode_formula(lwb.parse(text)))


def get_shipped_weights():
    weights = np.array(instances.create_policy(None).weights(), dtype=float)
    return weights.reshape([len(names) for names in instances.get_feature_names()])


def to_class_expression(formula):
    operator, operands = formula
    parts = " ".join(map(to_class_expression, operands))
    if operator in ("&", "v") and len(operands) < 2:
        return parts or ("owl:Thing" if operator == "&" else "owl:Nothing")
    return {
        "&": f"ObjectIntersectionOf({parts})",
        "v": f"ObjectUnionOf({parts})",
        "~": f"ObjectComplementOf({parts})",
        "box": f"ObjectAllValuesFrom(:r {parts})",
        "dia": f"ObjectSomeValuesFrom(:r {parts})",
    }.get(operator, f":{operator}")


@given(propositions)
def test_propositional_satisfiability_matches_the_truth_table(text):
    python_operators = {"<->": "==", "->": "<=", "&": "and", " v ": " or ", "~": "not "}
    python = text
    for operator, word in python_operators.items():
        python = python.replace(operator, word)
    expected = any(
        eval(python, {"true": True, "false": False, **dict(zip(VARIABLES, values, strict=True))})
        for values in itertools.product([False, True], repeat=len(VARIABLES))
    )
    answer = parse_instance(text).run(instances.create_learned_heuristic(None), 60).answer
    assert answer == ("satisfiable" if expected else "unsatisfiable")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("(p1 & p2", "not closed"), ("p1 & p2 v p3", "brackets"), ("p1 & q", "'q'"), ("p1)", r"'\)'")],
)
def test_malformed_formula_error_names_the_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        lwb.parse(text)


def test_deeply_nested_formula_is_parsed_without_recursion():
    depth = 5000
    formula = lwb.parse("(dia" * depth + "(p0)" + ")" * depth)
    for _ in range(depth):
        assert formula.operator == "dia"
        (formula,) = formula.operands
    assert formula.operator == "p0"


@pytest.fixture(scope="module")
def lwb_directory(shared, tmp_path_factory):
    """The first nine formulas of each file. No test solves the others, and they parse slowly."""
    directory = tmp_path_factory.mktemp("lwb")
    for path in (shared / "lwb").glob("k_*.txt"):
        (directory / path.name).write_text(path.read_text().partition("\n10:")[0])
    return directory


@pytest.mark.parametrize("family", FAMILIES)
def test_any_policy_gives_the_known_answers(lwb_directory, family):
    shipped = get_shipped_weights()
    noise = np.random.default_rng(0).normal(size=shipped.shape)
    for series in instances.load_lwb_series(lwb_directory, family):
        assert len(series) == 9
        for weights in (shipped, 0 * shipped, -shipped, noise):
            runs = (
                instance.run(instances.create_learned_heuristic(weights), 60, 5000)
                for instance in series
            )
            answers = list(itertools.takewhile(bool, (run.answer for run in runs)))
            assert len(answers) >= 2
            assert set(answers) == {series[0].expected_answer}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("provable", [True, False])
def test_the_component_gives_the_known_answer(lwb_directory, tmp_path, family, provable):
    formula = lwb.read(lwb_directory / f"k_{family}_{'p' if provable else 'n'}.txt")[2]
    path = tmp_path / "formula.ofn"
    negation = to_class_expression(lwb.negate(formula))
    path.write_text(f"Prefix(:=<urn:t#>) Ontology(ClassAssertion({negation} :world))")
    with r2o2.load(path, component="qtableau") as ontology:
        assert ontology.is_consistent() != provable


def make_adversarial_instance(seed):
    """An instance in which each disjunction's first disjunct fails, but only in a successor."""
    numbers = random.Random(seed).sample(range(1, 100), 12)
    text = "(box p0)"
    for n in numbers:
        text = f"({text} & ((dia((~p0) & p{n})) v p{100 + n}))"
    return parse_instance(text)


def test_training_reduces_branch_points():
    group = [make_adversarial_instance(seed) for seed in range(30)]
    # The matrices are tiny, and further BLAS threads only spin.
    with threadpool_limits(1):
        weights = learning.train_policy([group], learning.Settings())
    unseen = make_adversarial_instance(99)
    written = unseen.run(instances.create_baseline_heuristic("written"), 60).branch_points
    assert unseen.run(instances.create_learned_heuristic(weights), 60).branch_points <= written / 3


def test_training_is_deterministic_and_its_weights_round_trip():
    group = [make_adversarial_instance(seed) for seed in range(10)]
    weights, repeated = (
        learning.train_policy([group], learning.Settings(rounds=3)) for _ in range(2)
    )
    assert weights.any()
    assert np.array_equal(weights, repeated)
    assert np.allclose(learning.parse_properties(learning.format_properties(weights)), weights)


def load_engine_instances(directory, seeds):
    """In each ontology, every class has a union whose first member contradicts it."""
    entries = []
    for seed in seeds:
        numbers = random.Random(seed).sample(range(100), 8)
        axioms = "".join(
            f"SubClassOf(:C{n} ObjectUnionOf(:A{n}_{k} :B{n}_{k} :D{n}_{k}))"
            f"DisjointClasses(:C{n} :A{n}_{k})"
            for n in numbers
            for k in range(1 + n % 4)
        )
        path = directory / f"{seed}.ofn"
        path.write_text(f"Prefix(:=<urn:t#>) Ontology({axioms})")
        entries.append(Entry(path.stem, path.stem, path))
    return list(instances.load_ontologies(entries, pytest.fail, instances.ENGINE))


def test_training_reduces_the_branch_points_of_the_engine(tmp_path):
    *group, unseen = load_engine_instances(tmp_path, range(9))
    with threadpool_limits(1):
        weights = learning.train_policy([group], learning.Settings("search", rounds=6))
    written = unseen.run(None, 60)
    learned = unseen.run(instances.create_learned_heuristic(weights, instances.ENGINE), 60)
    assert learned.answer == written.answer
    assert learned.branch_points < written.branch_points
    text = learning.format_properties(weights, instances.ENGINE)
    assert np.allclose(learning.parse_properties(text, instances.ENGINE), weights)


@given(st.integers(0, 1000))
def test_return_of_the_first_decision_counts_every_branch_point(seed):
    episode = episodes.Episode(
        make_adversarial_instance(seed), 0 * get_shipped_weights(), 1.0, 10_000, seed
    )
    rewards = episodes.Rewards(decision=-1, step=0)
    returns = episodes.symexp(episode.compute_targets(rewards, np.zeros(len(episode)), 1.0))
    assert returns[0] == pytest.approx(-len(episode))
    assert returns[-1] == pytest.approx(-1)


@pytest.mark.parametrize("left", ["owl:Thing", ":C"])
@pytest.mark.parametrize("junction", ["Union", "Intersection"])
def test_heap_limit_aborts_before_out_of_memory_error(tmp_path, left, junction):
    operands = " ".join(f":A{i}" for i in range(4000))
    path = write_ontology(
        tmp_path / "wide.ofn",
        f"SubClassOf({left} Object{junction}Of({operands}))",
        *(f"ClassAssertion(:C :i{i}) ObjectPropertyAssertion(:r :i0 :i{i})" for i in range(10_000)),
    )
    status, _, err = Command(tmp_path).run("realize", path, "--component=qtableau", "--memory=512M")
    assert status == 3
    assert "the heap" in err
    assert "OutOfMemoryError" not in err
