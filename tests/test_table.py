import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from r2o2 import table
from r2o2.table import Row, Run, Status, Task

METRICS = ("SOV", "ENR", "ELPROP")
HEADER = "format,ontology,family,machine,limit_s,metrics_s,SOV,ELPROP,elk_s,elk_status,elk_digest"

texts = st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("=+-@'\","))
numbers = st.floats(allow_nan=False, allow_infinity=False)
seconds = st.floats(0, 1e6)
runs = st.just(Run(Status.UNTRUSTED)) | st.builds(
    Run, st.sampled_from(Status), seconds, st.text("0123456789abcdef")
)
rows = st.builds(
    Row,
    texts,
    texts,
    texts,
    seconds,
    seconds,
    st.tuples(numbers, numbers, numbers),
    st.fixed_dictionaries({"elk": runs, "hermit": runs}),
)


@given(row=rows)
def test_row_round_trips_and_formulas_are_escaped(tmp_path_factory, row):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    cells = table.format_row_cells(row, ("elk", "hermit"))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([table.build_header(METRICS, ("elk", "hermit")), cells])
    assert table.read(path) == table.Table(METRICS, ("elk", "hermit"), (row,))
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells[1:4])


@given(row=rows, task=st.sampled_from(Task), probe=st.tuples(numbers, numbers), size=seconds)
def test_row_of_format_2_round_trips(tmp_path_factory, row, task, probe, size):
    runs = {**row.runs, "elk": replace(row.runs["elk"], peak_mb=size)}
    row = replace(row, runs=runs, task=task, memory_mb=64, probing_s=size, probe=probe)
    components, probe_names = ("elk", "hermit"), ("weight", "horn_share")
    path = tmp_path_factory.getbasetemp() / "round-trip-2.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        header = table.build_header(METRICS, components, probe_names)
        csv.writer(file).writerows([header, table.format_row_cells(row, components)])
    assert table.read(path) == table.Table(METRICS, components, (row,), (), probe_names)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2,a,a,m,5,0,1,1,1,ok,d", "format '2'"),
        ("1,a,a,m,5,0,1,1,1,ok", "10 cells"),
        ("1,a,a,m,5,0,nan,1,1,ok,d", "SOV"),
        ("1,a,a,m,5,0,1,1,,ok,d", "elk_s"),
        ("1,a,a,m,5,0,1,1,-1,ok,d", "negative"),
        ("1,a,a,m,5,0,1,1,1,fine,d", "fine"),
    ],
)
def test_invalid_row_error_names_line_and_cause(tmp_path, line, cause):
    (tmp_path / "t.csv").write_text(f"{HEADER}\n{line}\n")
    with pytest.raises(table.TableError, match=f"line 2: .*{cause}"):
        table.read(tmp_path / "t.csv")


def test_published_table_is_parsed(shared):
    published = table.read(shared / "published" / "ore2015_runtimes.csv")
    assert (len(published.rows), len(published.metric_names)) == (1920, 91)
    assert len({row.family for row in published.rows}) == 1760
    assert sum(row.runs["elk"].status is Status.OK for row in published.rows) == 761


@pytest.mark.parametrize(
    ("delimiter", "separator", "quoting"),
    [(",", ".", csv.QUOTE_ALL), (";", ",", 0), ("\t", ",", 0), (",", ",", 0), (";", ".", 0)],
)
def test_spreadsheet_exports_are_parsed(tmp_path, delimiter, separator, quoting):
    numbers = [
        cell.replace(".", separator) for cell in ("5.00", "2.5E-05", "1.2E+06", "0.5", "1.25")
    ]
    line = [f"1{separator}0", "a.b, c;d", "f", "m", *numbers, "ok", "1.2E+15", ""]
    with (tmp_path / "t.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerows([[*HEADER.split(","), ""], line, [""] * len(line)])
    run = Run(Status.OK, 1.25, "1.2E+15")
    expected = Row("a.b, c;d", "f", "m", 5, 0.000025, (1_200_000, 0.5), {"elk": run})
    assert table.read(tmp_path / "t.csv").rows == (expected,)


def test_thousands_separator_is_rejected(tmp_path):
    (tmp_path / "t.csv").write_text(f'{HEADER}\n1,a,a,m,5,0.5,"1,234",1,1,ok,d\n')
    with pytest.raises(table.TableError, match="SOV is '1,234'"):
        table.read(tmp_path / "t.csv")
