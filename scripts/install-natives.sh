#!/usr/bin/env bash
# Installs Konclude and FaCT++ from the system's apt sources. R2O2 works without them, so a
# failure here is reported and the set-up continues.
set -uo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
factpp_home=${R2O2_FACTPP:-$HOME/.cache/r2o2/factpp}

if ! command -v apt-get >/dev/null; then
  echo "No apt here: 'r2o2 doctor' says how to get Konclude and FaCT++."
  exit 0
fi

build_directory=$(mktemp -d)
trap 'rm -rf "$build_directory"' EXIT

apt_install() { "$root/scripts/apt-install.sh" "$@"; }

# Debian's binary package lacks the JNI library, so it is built from the source package. A private
# sources list leaves the system's list unchanged.
fetch_factpp() {
  local apt=(apt-get -o "Dir::Etc::SourceList=$build_directory/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$build_directory/lists" -o "Dir::Cache=$build_directory/cache")
  mkdir -p "$build_directory/lists/partial" "$build_directory/cache"
  [ -n "$(apt-cache madison fact++)" ] || apt_install dpkg-dev || return
  # A line reads: fact++ | VERSION | URL SUITE/COMPONENT ARCHITECTURE Packages
  apt-cache madison fact++ |
    awk -F'|' '{ split($3, from, " "); sub("/", " ", from[2]); print "deb-src", from[1], from[2]; exit }' \
      >"$build_directory/sources.list"
  "${apt[@]}" update && "${apt[@]}" source fact++
}

build_factpp() {
  cd "$build_directory" || return
  { command -v cmake && command -v g++ && command -v make && command -v dpkg-source; } ||
    apt_install cmake g++ make dpkg-dev || return
  fetch_factpp || return
  local source jdk
  source=$(echo "$build_directory"/fact++-*/)
  jdk=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
  mkdir -p classes "$factpp_home"
  # Only the JNI headers are needed; naming the libraries lets a headless JDK pass CMake's search.
  cmake -S "$source" -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DJAVA_AWT_LIBRARY=unused -DJAVA_JVM_LIBRARY=unused \
    -DJAVA_AWT_INCLUDE_PATH=unused -DJAVA_INCLUDE_PATH="$jdk/include" \
    -DJAVA_INCLUDE_PATH2="$jdk/include/linux" &&
    cmake --build build --target FaCTPlusPlusJNI --parallel "$(nproc)" &&
    find "$source/mavenreleaseowlapi4/src/main/java" -name '*.java' -not -path '*/protege/*' >sources &&
    javac -nowarn --release 11 -encoding ISO-8859-1 -cp "$root/python/r2o2/jars/*" -d classes @sources &&
    jar --create --file factpp.jar -C classes . &&
    cp build/FaCT++.JNI/libFaCTPlusPlusJNI.so factpp.jar "$factpp_home"
}

# install_optional NAME COMMAND...
install_optional() {
  echo "Installing $1"
  if ! ("${@:2}") >"$build_directory/log" 2>&1; then
    tail -n 5 "$build_directory/log"
    echo "R2O2 will run without $1; 'r2o2 doctor' says how to get it."
  fi
}

command -v "${R2O2_KONCLUDE:-Konclude}" >/dev/null || install_optional Konclude apt_install konclude
[ -e "$factpp_home/factpp.jar" ] || install_optional "FaCT++ (it takes a minute or two)" build_factpp
