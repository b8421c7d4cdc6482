#!/usr/bin/env bash
# Runs ROBOT with R2O2's plugin, which is built first if it is out of date. ROBOT comes from Maven
# Central, unless ROBOT_JAR names a robot.jar. ROBOT_JAVA_ARGS has options for the JVM.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=$root/java/robot/target
# The build writes this file last.
class_path=$target/robot.classpath

inputs=(pom.xml models java/{reasoner,robot}/{pom.xml,src/main})
if [ ! -e "$class_path" ] || [ -n "$(cd "$root" && find "${inputs[@]}" -newer "$class_path" -print -quit)" ]; then
  echo "Setting up: robot" >&2
  mvn --batch-mode --quiet --file "$root/pom.xml" -Probot --projects :r2o2-robot --also-make \
    -Dmaven.test.skip -Dpython.skip package >&2
fi

# shellcheck disable=SC2086
exec java ${ROBOT_JAVA_ARGS:-} "-Drobot.pluginsdir=$target/plugins" -cp "${ROBOT_JAR:-$(<"$class_path")}" \
  org.obolibrary.robot.CommandLineInterface "$@"
