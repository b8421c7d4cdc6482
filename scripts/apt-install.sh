#!/usr/bin/env bash
# Installs the Debian packages in the arguments, as root or through a sudo that needs no password.
set -euo pipefail
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo --non-interactive)
"${as_root[@]}" apt-get update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
