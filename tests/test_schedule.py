"""The race simulation, schedule tuning, and the agreement of Java's scheduler with it."""

import math
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jpype import JArray, JDouble

import synthetic_table
from r2o2 import table
from r2o2.jvm import load_java_class
from r2o2.table import Row, Run, Status
from r2o2.training import train
from r2o2.training.dataset import read_dataset, to_dataset
from r2o2.training.replay import RaceInput, build_race_inputs, replay
from r2o2.training.schedule import RANKING, Agenda, Prediction, Schedule, get_engines
from r2o2.training.selector import Selector, to_log_time
from r2o2.training.tuning import _RaceGroup, tune_schedule

SHIPPED = Path(__file__).parents[1] / "models"
TIMEOUT_RUN = Run(Status.TIMEOUT, 100.0)


def make_success(seconds):
    return Run(Status.OK, seconds)


def make_race(ranking=None, entities=0, metrics_s=2.0, **runs):
    """`ranking` is a dict of predictions, or names in order, whose predictions defer nobody."""
    if isinstance(ranking, str):
        ranking = {name: Prediction(0.001 * (1 + index)) for index, name in enumerate(ranking)}
    row = Row("o", "f", "m", 100.0, metrics_s, (entities,), runs)
    return RaceInput(row, tuple(runs), ranking)


def make_schedule(**overrides):
    settings_by_name = {"third_slot_start": 100, **overrides}
    return Schedule(tuple("abcd"), dict.fromkeys("abcd", 1.0), **settings_by_name)


def summarize_result(result):
    return pytest.approx(result.seconds), result.winner, list(result.starts)


def test_metrics_are_not_computed_within_the_head_start():
    result = replay(
        make_race("cba", a=make_success(0.5), b=make_success(0.1), c=make_success(0.1)),
        make_schedule(),
    )
    assert summarize_result(result) == (0.5, "a", [(0, "a")])


def test_top_ranked_component_starts_after_head_start_and_metrics():
    result = replay(
        make_race("cba", entities=20_000, a=TIMEOUT_RUN, b=TIMEOUT_RUN, c=make_success(4)),
        make_schedule(),
    )
    assert summarize_result(result) == (9, "c", [(0, "a"), (3, RANKING), (5, "c")])


def test_three_runs_share_two_cores():
    result = replay(
        make_race(a=TIMEOUT_RUN, b=TIMEOUT_RUN, c=make_success(4)),
        make_schedule(third_slot_start=10),
    )
    assert summarize_result(result) == (16, "c", [(0, "a"), (1, "b"), (10, "c")])


def test_preempted_probe_restarts_from_zero():
    result = replay(
        make_race("cba", a=TIMEOUT_RUN, b=TIMEOUT_RUN, c=make_success(4)),
        make_schedule(probes={"c": 3}),
    )
    assert summarize_result(result) == (10, "c", [(0, "a"), (1, "c"), (4, RANKING), (6, "c")])


def test_preempted_default_is_requeued():
    runs = {"a": make_success(30), "b": TIMEOUT_RUN, "c": Run(Status.ERROR, 5)}
    result = replay(make_race(**runs), make_schedule(default_limit=20))
    assert summarize_result(result) == (55, "a", [(0, "a"), (1, "b"), (20, "c"), (25, "a")])


def test_only_a_failure_with_a_recorded_time_frees_its_slot():
    for failure, seconds in ((Run(Status.ERROR, 0.25), 4.25), (Run(Status.ERROR), 5)):
        assert replay(make_race(a=failure, b=make_success(4)), make_schedule()).seconds == seconds


def test_wrong_first_answer_costs_the_time_limit():
    result = replay(make_race(a=Run(Status.WRONG, 3), b=make_success(4)), make_schedule())
    assert (result.seconds, result.winner) == (100, None)


def test_much_slower_component_waits_until_the_leader_overruns():
    predictions = {"a": Prediction(5), "b": Prediction(15)}
    for seconds, starts in ((14, []), (30, [(15, "b")])):
        race = make_race(predictions, a=make_success(seconds), b=TIMEOUT_RUN)
        assert replay(race, make_schedule()).starts == ((0, "a"), (1, RANKING), *starts)


def test_component_that_would_exhaust_memory_waits_until_the_others_have_failed():
    predictions = {"a": Prediction(20), "b": Prediction(1, False, True), "c": Prediction(20)}
    runs = {"a": Run(Status.ERROR, 10), "b": make_success(1), "c": Run(Status.ERROR, 12)}
    result = replay(make_race(predictions, **runs), make_schedule())
    assert summarize_result(result) == (16, "b", [(0, "a"), (1, RANKING), (3, "c"), (15, "b")])


def test_stalled_leader_defers_only_for_memory():
    agenda = Agenda(make_schedule(), "abc", 0, True)
    assert agenda.reschedule(1) == ([], [RANKING])
    agenda.record_ranking(
        {"a": Prediction(5), "b": Prediction(1, False, True), "c": Prediction(50)}
    )
    assert agenda.reschedule(2) == ([], [])
    agenda.record_stall("a")
    assert agenda.reschedule(3) == ([], ["c"])


def test_lowest_prediction_wins_over_an_independent_engine():
    runs = dict.fromkeys(("saturation", "hermit", "trowl"), TIMEOUT_RUN)
    schedule = Schedule(tuple(runs), dict.fromkeys(runs, 1.0), third_slot_start=100)
    race = make_race({"hermit": Prediction(2), "trowl": Prediction(1)}, **runs)
    assert replay(race, schedule).starts[2] == (3, "trowl")


class JavaAgenda:
    """Adapts Java's `Agenda`, with Java's schedule and engine sets, to the replay."""

    def __init__(self, java_schedule, candidates, entity_count, uses_ranking):
        components = {
            str(c.getName()): c for c in load_java_class("org.r2o2.portfolio.Components").listAll()
        }
        engines = load_java_class("java.util.LinkedHashMap")()
        for name in java_schedule.sortComponents(to_java_list(candidates)):
            own_engine = load_java_class("java.util.HashSet")(list(get_engines(str(name))))
            engines.put(
                name, components[str(name)].getEngines() if str(name) in components else own_engine
            )
        self._agenda = load_java_class("org.r2o2.portfolio.race.Agenda")(
            java_schedule, engines, entity_count, uses_ranking
        )
        self.get_next_event_time = self._agenda.getNextEventTime
        self.record_failure = self._agenda.recordFailure
        self.record_stall = self._agenda.recordStall

    def record_ranking(self, predictions):
        java_map = load_java_class("java.util.HashMap")()
        prediction_class = load_java_class("org.r2o2.portfolio.race.Prediction")
        for name, (seconds, *flags) in predictions.items():
            java_map.put(name, prediction_class(seconds, math.nan, *flags))
        self._agenda.recordRanking(java_map)

    def reschedule(self, now):
        stopped, started = to_java_list([]), to_java_list([])
        self._agenda.reschedule(now, stopped, started)
        return list(map(str, stopped)), list(map(str, started))


def to_java_list(names):
    return load_java_class("java.util.ArrayList")(list(names))


def to_java_map(times):
    java_map = load_java_class("java.util.LinkedHashMap")()
    for name, seconds in times.items():
        java_map.put(name, JDouble(seconds))
    return java_map


def replay_in_java(race, python_schedule, java_schedule):
    def create_agenda(_, candidates, entity_count, uses_ranking):
        return JavaAgenda(java_schedule, race.trusted, entity_count, uses_ranking)

    default = str(java_schedule.sortComponents(to_java_list(race.trusted))[0])
    assert default == python_schedule.sort_components(race.trusted)[0]
    return replay(race, python_schedule, create_agenda)


COMPONENT_NAMES = [
    "saturation",
    "saturation-other",
    "elk",
    "konclude",
    "hermit",
    "factpp",
    "more",
    "jfact",
    "trowl",
    "mine",
]
times = st.sampled_from([0.5, 1.0, 2.0, 3.0, 8.0, 20.0, 60.0])
outcomes = st.one_of(
    st.just(TIMEOUT_RUN),
    st.just(Run(Status.ERROR)),
    st.builds(Run, st.just(Status.ERROR), times),
    st.builds(Run, st.sampled_from([Status.OK, Status.WRONG]), times),
)
schedules = st.builds(
    Schedule,
    st.permutations(COMPONENT_NAMES).map(tuple),
    st.fixed_dictionaries(dict.fromkeys(COMPONENT_NAMES, times)),
    st.dictionaries(st.sampled_from(COMPONENT_NAMES), times, max_size=3),
    times,
    times | st.just(math.inf),
)
predictions = st.dictionaries(
    st.sampled_from(COMPONENT_NAMES), st.builds(Prediction, times, st.booleans(), st.booleans())
)


def to_java_schedule(schedule):
    return load_java_class("org.r2o2.ranking.Schedule")(
        to_java_list(schedule.defaults),
        to_java_map(schedule.head_starts),
        to_java_map(schedule.probes),
        schedule.third_slot_start,
        schedule.default_limit,
    )


@given(schedules, predictions, st.data())
def test_java_agenda_matches_under_stalls_and_starts_every_component(schedule, ranking, data):
    names = schedule.sort_components(COMPONENT_NAMES)
    agenda = Agenda(schedule, names, 0, True)
    java_agenda = JavaAgenda(to_java_schedule(schedule), names, 0, True)
    now, running, failed = 0.0, {names[0]}, set()
    while running:
        name = data.draw(st.sampled_from(sorted(running)))
        stalls = name != RANKING and data.draw(st.booleans())
        for each in (agenda, java_agenda):
            if name == RANKING:
                each.record_ranking(ranking)
            else:
                (each.record_stall if stalls else each.record_failure)(name)
        if not stalls:
            running.remove(name)
            failed.add(name)
        now += data.draw(times)
        stopped, started = agenda.reschedule(now)
        assert java_agenda.reschedule(now) == (stopped, started)
        assert java_agenda.get_next_event_time() == agenda.get_next_event_time() > now
        running = running - set(stopped) | set(started)
    assert failed - {RANKING} == set(names)


@settings(max_examples=200)
@given(
    schedules, st.dictionaries(st.sampled_from(COMPONENT_NAMES), outcomes, min_size=1), st.data()
)
def test_java_agenda_matches_replay_on_random_races(schedule, runs, data):
    ranking = data.draw(st.none() | predictions)
    race = make_race(
        ranking, data.draw(st.sampled_from([0, 5_000, 10**6])), data.draw(times), **runs
    )
    result = replay(race, schedule)
    assert replay_in_java(race, schedule, to_java_schedule(schedule)) == result
    group = _RaceGroup(schedule.sort_components(runs)[0], [race])
    assert group.compute_total_seconds(schedule) == pytest.approx(result.seconds)
    fastest = min([run.seconds for run in runs.values() if run.status is Status.OK], default=100)
    assert fastest <= result.seconds <= 100


def test_shared_engines_match_java_components():
    for component in load_java_class("org.r2o2.portfolio.Components").listAll():
        name = str(component.getName())
        assert set(map(str, component.getEngines())) == get_engines(name)


@pytest.fixture(autouse=True, scope="module")
def small_forests():
    with synthetic_table.use_small_forests():
        yield


def generate_hard_rows():
    """Konclude times out on a fifth of the rows, which `mine` solves fast or FaCT++ slowly."""
    rng = random.Random(0)
    for number, row in enumerate(synthetic_table.generate_rows(60)):
        runs = dict.fromkeys(("konclude", "mine", "hermit", "jfact", "factpp"), Run(Status.TIMEOUT))
        if number % 5:
            runs |= {
                "konclude": make_success(rng.uniform(0.1, 2)),
                "hermit": make_success(20),
                "jfact": make_success(25),
            }
        elif number % 3:
            runs["mine"] = make_success(1.5)
        else:
            runs["factpp"] = make_success(300)
        yield replace(row, runs=runs, limit_s=1800, metrics_s=60)


@pytest.fixture(scope="module")
def hard_models(tmp_path_factory):
    root = tmp_path_factory.mktemp("hard")
    rows = list(generate_hard_rows())
    train(
        synthetic_table.write_table(root / "table.csv", rows, list(rows[0].runs)), root / "models"
    )
    return root / "models"


def test_head_start_is_bounded_by_the_defaults_success_quantile():
    # No row shows a benefit from a second component, but the head start must still be bounded.
    runs = {"konclude": Run(Status.OK, 0.2), "hermit": Run(Status.OK, 5.0)}
    rows = tuple(replace(row, runs=runs) for row in generate_hard_rows())
    data = to_dataset(table.Table(tuple(map(str, range(91))), tuple(runs), rows))
    assert tune_schedule(data, None).head_starts["konclude"] == 0.3


def test_tuning_finds_the_default_and_its_complements(hard_models):
    schedule = tune_schedule(to_dataset(table.read(hard_models / "measurements.csv")), None)
    assert schedule.defaults[:2] == ("konclude", "factpp")
    assert schedule.probes == {"mine": 3}


def read_schedule(directory):
    lines = (directory / "manifest.properties").read_text().splitlines()
    entries = (line.removeprefix("race.").split("=") for line in lines if line.startswith("race."))
    race = {key: value.split() for key, value in entries}
    return Schedule(
        defaults=tuple(race["defaults"]),
        head_starts=dict(zip(race["defaults"], map(float, race["head-starts"]), strict=True)),
        probes=dict(zip(race["probes"], map(float, race["probe-limits"]), strict=True)),
        third_slot_start=float(*race["third-place"]),
        default_limit=float(*race["default-limit"] or ["inf"]),
    )


@pytest.mark.parametrize("source", ["hard_models", "shipped"])
def test_java_matches_replay_on_every_row_of_a_model_directory(source, request):
    directory = SHIPPED if source == "shipped" else request.getfixturevalue(source)
    data, _ = read_dataset(directory / "measurements.csv")
    # A refit reproduces only the models that were trained on this machine.
    schedule = read_schedule(directory)
    assert source == "shipped" or schedule == tune_schedule(data, Selector.fit(data, 0).out_of_bag)
    stored_seconds = np.loadtxt(
        directory / "predictions.csv",
        delimiter=",",
        skiprows=1,
        usecols=range(len(data.components)),
    )
    java_schedule = load_java_class("org.r2o2.ranking.Schedule").load(directory)
    models = load_java_class("org.r2o2.ranking.Models").load(directory)
    ranked_count = 0
    for race in build_race_inputs(data, to_log_time(stored_seconds)):
        seconds = models.predictSeconds(JArray(JDouble)(race.row.metrics + race.row.probe))
        for name, prediction in (race.predictions or {}).items():
            assert float(seconds[name]) == pytest.approx(prediction.seconds, rel=1e-4)
        result = replay(race, schedule)
        assert replay_in_java(race, schedule, java_schedule) == result, race.row.ontology
        ranked_count += any(name == RANKING for _, name in result.starts)
    assert ranked_count > 0


def test_manifest_without_race_keys_yields_the_fixed_schedule(hard_models, tmp_path):
    lines = (hard_models / "manifest.properties").read_text().splitlines(keepends=True)
    (tmp_path / "manifest.properties").write_text("".join(x for x in lines if x[:5] != "race."))
    schedule_class = load_java_class("org.r2o2.ranking.Schedule")
    assert schedule_class.load(tmp_path) == schedule_class.FIXED
    assert schedule_class.load(hard_models) != schedule_class.FIXED
