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

# positions COUNT: up to 1,679,616 FENs, none a twin of another. Each digit of a number in base 6
# places the two pawns of one file; the stride spreads even a few over all of them.
positions() {
  awk -v count="$1" 'BEGIN {
    split("p1111P p111P1 p11P11 1p111P 11p11P 11pP11", files)
    for (i = 0; i < count; ++i) {
      number = i * 1000003 % 1679616
      for (f = 0; f < 8; ++f) { file[f] = files[number % 6 + 1]; number = int(number / 6) }
      fen = "rnbqkbnr/"
      for (r = 1; r <= 6; ++r) {
        empty = 0
        for (f = 0; f < 8; ++f) {
          piece = substr(file[f], r, 1)
          if (piece == "1") { ++empty } else { fen = fen (empty ? empty : "") piece; empty = 0 }
        }
        fen = fen (empty ? empty : "") "/"
      }
      print fen "RNBQKBNR w KQkq - 0 1"
    }
  }'
}

# start_coordinator ADDRESS LOG [FLAG...]: returns once it listens, with its process id in COORDINATOR.
start_coordinator() {
  : >"$2"
  "$ROOT/build/tabiya" coordinator --listen "$1" "${@:3}" 2>"$2" &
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
