#!/usr/bin/env bash
# Sets R2O2 up, tests it or runs it. Each step is redone only when its inputs have changed.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
bin=$root/.venv/bin
all_modules=--activate-profiles=owlapi5,protege,robot
python_version=$(tr -d '[:space:]' <"$root/.python-version")

fail() {
  echo "$1" >&2
  exit 2
}

maven() { mvn --batch-mode --no-transfer-progress --file "$root/pom.xml" "$@"; }

# install_package [EXTRAS]: installs the checkout into .venv, for example with "[dev]".
install_package() {
  "$bin/python" -m pip install --quiet --constraint "$root/constraints.txt" --editable "$root${1:-}"
}

# step NAME INPUT...: runs set_up_NAME unless it has succeeded since the inputs last changed.
step() {
  local name=$1 stamp=$root/.venv/$1.stamp
  shift
  if [ -e "$stamp" ] && [ -z "$(cd "$root" && find "$@" -newer "$stamp" -print -quit)" ]; then
    return
  fi
  echo "Setting up: $name" >&2
  # The status of a failed tool is usually 1, which after `run` means an inconsistent ontology.
  current_step=$name
  trap 'fail "build.sh: the set-up step $current_step failed; its messages are above"' EXIT
  "set_up_$name" >&2
  touch "$stamp"
  trap - EXIT
}

has_python_version() {
  [ "$("$1" -I -S -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null)" = "$python_version" ]
}

# Tries every match on the PATH, because a version manager's shim may exist and still not run.
find_python() {
  local candidate
  while IFS= read -r candidate; do
    if has_python_version "$candidate"; then
      echo "$candidate"
      return
    fi
  done < <(type -aP "python$python_version" python3 python)
  return 1
}

# Replacing .venv also removes the stamps, so that every step runs again.
create_environment() {
  if [ -x "$bin/pip" ] && has_python_version "$bin/python"; then
    return
  fi
  local python
  python=$(find_python) || fail "build.sh needs Python $python_version (see .python-version), but \
python$python_version is not on the PATH: install it, for example with 'uv python install $python_version'"
  "$python" -m venv --clear "$root/.venv" >&2 || fail "build.sh: $python cannot create $root/.venv"
}

set_up_python() { install_package; }
set_up_development() { install_package "[dev]"; }
set_up_training() { install_package "[train]"; }
set_up_cluster() { install_package "[cluster]"; }
# PyTorch takes gigabytes, so only what needs it installs it.
set_up_embeddings() { install_package "[embed]"; }
set_up_encoder() { install_package "[embed,encoder]"; }

set_up_java() {
  command -v mvn >/dev/null || fail "build.sh needs JDK 25 and Maven 3.10, but mvn is not on the PATH"
  rm -rf "$root/python/r2o2/jars" "$root/java/reasoner/target/classes/org/r2o2/models"
  maven --quiet -Dmaven.test.skip --projects java/bridge --also-make package
}

set_up_natives() {
  bash "$root/scripts/install-natives.sh"
}

set_up_archive() {
  "$bin/r2o2" warm || echo "Commands will work without the archive, but start more slowly."
}

set_up_package() {
  create_environment
  step python setup.py pyproject.toml constraints.txt
}

set_up() {
  set_up_package
  step java pom.xml java/{reasoner,bridge}/{pom.xml,src/main} models
  [ -n "${R2O2_NO_NATIVES:-}" ] || step natives scripts/install-natives.sh
  [ -n "${R2O2_NO_WARM:-}" ] || step archive .venv/python.stamp .venv/java.stamp
}

run_linters() {
  "$bin/ruff" check
  "$bin/ruff" format --check
}

case "${1:-}" in
  "") set_up ;;
  run)
    shift
    set_up
    case "$*" in
      suggest*--encoder*) step encoder .venv/python.stamp ;;
      embed* | suggest*) step embeddings .venv/python.stamp ;;
      train* | evaluate* | bench*--plot*) step training .venv/python.stamp ;;
      profile*--scheduler*) step cluster .venv/python.stamp ;;
    esac
    exec "$bin/r2o2" "$@"
    ;;
  format)
    set_up_package
    step development .venv/python.stamp
    cd "$root"
    "$bin/ruff" format --quiet
    maven --quiet "$all_modules" spotless:apply
    ;;
  wheel)
    set_up_package
    "$bin/pip" wheel --quiet --no-deps --wheel-dir "$root/target/dist" "$root"
    ls "$root"/target/dist/*.whl
    ;;
  test)
    set_up
    step development .venv/python.stamp
    step encoder .venv/python.stamp
    cd "$root"
    run_linters
    "$bin/mypy"
    # The two builds of the reasoner are independent, and most of their tests use one core.
    maven "$all_modules" --threads 2 spotless:check checkstyle:check test
    "$bin/pytest"
    ;;
  quick)
    set_up
    step development .venv/python.stamp
    cd "$root"
    run_linters
    maven --projects java/reasoner test -Dtest='*Test,!**/fuzz/**,!IsolationTest,!CancellationTest,!ExternalReasonerTest'
    # The ignored files import PyTorch.
    R2O2_SHARED='' "$bin/pytest" -m "not slow and not pytorch" \
      --ignore tests/test_candidates.py --ignore tests/test_embedding.py --ignore tests/test_suggest.py
    ;;
  *) fail "usage: ./build.sh [test | quick | format | wheel | run ARGS...]" ;;
esac
