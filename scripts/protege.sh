#!/usr/bin/env bash
# Builds the Protégé plugin, and tests it in a Protégé that is assembled from Maven Central.
# PROTEGE_JAVA is the java executable that runs Protégé. PROTEGE_OUTPUT is the directory for the
# screenshots and logs of `time`.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
module=$root/java/protege
protege=$module/target/protege
java=${PROTEGE_JAVA:-java}

exit_with_usage() {
  cat >&2 <<END
usage: scripts/protege.sh build                    the plugin alone
       scripts/protege.sh open FILE                Protégé with the plugin, on your display
       scripts/protege.sh check PIZZA DIRECTORY    run the checks; screenshots go into DIRECTORY
       scripts/protege.sh time FILE [REASONER...]  time start and synchronise: R2O2, HermiT and ELK
END
  exit 2
}

run_maven() { mvn --batch-mode --quiet "$@" >&2; }

# is_up_to_date STAMP_FILE INPUT...: the inputs are relative to the repository root.
is_up_to_date() {
  [ -e "$1" ] && [ -z "$(cd "$root" && find "${@:2}" -newer "$1" -print -quit)" ]
}

build_plugin() {
  local stamp=$module/target/plugin.stamp
  if [ -e "$module/target/r2o2-protege.jar" ] &&
    is_up_to_date "$stamp" pom.xml models java/{reasoner,protege}/pom.xml java/reasoner/src/main java/protege/src; then
    return
  fi
  # python.skip leaves the Python package's jars alone; a JVM may have them open.
  run_maven --file "$root/pom.xml" --activate-profiles protege --projects java/protege --also-make \
    -DskipTests -Dpython.skip package
  touch "$stamp"
}

set_up_protege() {
  [ -f "$1" ] || { echo "there is no file $1" >&2; exit 2; }
  ontology=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
  build_plugin
  if ! is_up_to_date "$protege/host.stamp" java/protege/host/pom.xml; then
    run_maven --file "$module/host/pom.xml" validate
    touch "$protege/host.stamp"
  fi
  cp "$module/target/r2o2-protege.jar" "$protege/plugins"
  temporary_directory=$(mktemp -d)
  trap 'rm -rf "$temporary_directory"' EXIT
}

# launch_protege COMMAND...: runs java, or a command that ends in it, in a fresh copy of Protégé.
launch_protege() {
  local jars=(guava logback-classic logback-core slf4j-api org.apache.felix.main maven-artifact
    protege-launcher)
  # Like a real installation's name, this one has an accent and a space.
  local copy="$temporary_directory/Protégé 5"
  rm -rf "$copy"
  cp -R "$protege" "$copy"
  [ "$1" = "$java" ] || cp "$module/target/driver-tests.jar" "$copy/plugins"
  (cd "$copy" && LC_ALL=C.UTF-8 "$@" -Duser.home="$copy" -Djava.util.prefs.userRoot="$copy" \
    -Dlogback.configurationFile="$module/host/logback.xml" \
    -Dorg.protege.launch.config="$module/host/config.xml" -DentityExpansionLimit=100000000 \
    -classpath "$(printf 'bundles/%s.jar:' "${jars[@]}")" \
    org.protege.osgi.framework.Launcher "$ontology")
}

# run_driver LOG OPTION...: runs the test driver on a virtual display, and prints what it reports.
run_driver() {
  local log=$1 status=0
  shift
  command -v xvfb-run >/dev/null || { echo "this needs Xvfb: apt-get install xvfb xauth" >&2; exit 2; }
  # Protégé contacts web services by default; with an empty hosts file it resolves no host name.
  launch_protege xvfb-run --auto-servernum --server-args="-screen 0 1280x800x24" \
    "$java" -Djdk.net.hosts.file=/dev/null "$@" >"$log" 2>&1 || status=$?
  sed -n 's/^driver: //p' "$log"
  [ "$status" = 0 ] || tail -n 60 "$log" >&2
  return "$status"
}

case "${1:-} $#" in
  "build 1")
    build_plugin
    echo "$module/target/r2o2-protege.jar"
    ;;
  "open 2")
    set_up_protege "$2"
    launch_protege "$java"
    ;;
  "check 3")
    set_up_protege "$2"
    mkdir -p "$3"
    # Without Konclude and FaCT++, as for a user who has only the jar.
    run_driver "$3/protege.log" -Ddriver.screenshots="$(cd "$3" && pwd)" \
      -Dr2o2.konclude="$temporary_directory/none" -Dr2o2.factpp="$temporary_directory/none"
    ;;
  "time 1") exit_with_usage ;;
  time\ *)
    set_up_protege "$2"
    shift 2
    [ $# -gt 0 ] || set -- R2O2 HermiT ELK
    output_directory=${PROTEGE_OUTPUT:-$module/target/timing}
    mkdir -p "$output_directory"
    output_directory=$(cd "$output_directory" && pwd)
    for reasoner; do
      run_driver "$output_directory/$reasoner.log" -XX:MaxRAMPercentage=50 \
        -Ddriver.time="$reasoner" -Ddriver.screenshots="$output_directory" \
        -Dr2o2.factpp="${R2O2_FACTPP:-$HOME/.cache/r2o2/factpp}"
    done
    echo "Screenshots and logs are in $output_directory" >&2
    ;;
  *) exit_with_usage ;;
esac
