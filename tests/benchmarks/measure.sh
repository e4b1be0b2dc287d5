# shellcheck shell=bash
# Timing, for the benchmark scripts to source.

export LC_NUMERIC=C

# seconds COMMAND...: runs it and prints how long it took. Its output is shown only if it fails.
seconds() {
  local start=$EPOCHREALTIME messages
  if ! messages=$("$@" 2>&1 >/dev/null); then
    printf '%s failed:\n%s\n' "$*" "$messages" >&2
    return 1
  fi
  calculate "$EPOCHREALTIME - $start" 3
}

# calculate EXPRESSION [DECIMALS]
calculate() {
  awk "BEGIN { printf \"%.${2:-2}f\\n\", $1 }"
}

# median NUMBER...
median() {
  printf '%s\n' "$@" | sort -g |
    awk '{ n[NR] = $1 } END { print (n[int((NR + 1) / 2)] + n[int(NR / 2) + 1]) / 2 }'
}

# peak_megabytes PID: the most memory that a running process has had resident.
peak_megabytes() {
  awk '$1 == "VmHWM:" { printf "%.0f\n", $2 / 1024 }' "/proc/$1/status"
}

# figure WHAT VALUE [NOTE]: one line of a report.
figure() {
  printf '  %-44s %10s  %s\n' "$1" "$2" "${3:-}"
}

describe_machine() {
  echo "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo), $(nproc) cores," \
    "load $(cut -d ' ' -f 1 /proc/loadavg)"
}

# start_coordinator ADDRESS LOG: returns once it listens, with its process id in COORDINATOR.
start_coordinator() {
  : >"$2"
  "$ROOT/build/tabiya" coordinator --listen "$1" 2>"$2" &
  COORDINATOR=$!
  until grep -q "listening on" "$2"; do
    kill -0 "$COORDINATOR" || { cat "$2" >&2 && return 1; }
    sleep 0.1
  done
}

stop_coordinator() {
  [[ -z ${COORDINATOR:-} ]] || { kill "$COORDINATOR" && wait "$COORDINATOR"; } || true
  COORDINATOR=
}
