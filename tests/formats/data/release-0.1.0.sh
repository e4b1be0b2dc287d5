#!/usr/bin/env bash
# How release-0.1.0.dump and release-0.1.0.jsonl were made: release-0.1.0.sh PROGRAM FOLDER, where
# PROGRAM is Tabiya 0.1.0. It needs root, curl, jq and libfaketime. The two files are never made
# again; for a later release, copy this script and add what is new.
#
# Each line of the .jsonl has a command or a call of the JSON API, and the lines that 0.1.0 answered.
set -euo pipefail
# A worker is named after its host, so the host gets a name that is nobody's.
[[ $(hostname) == fixture ]] || exec unshare --uts bash -c 'hostname fixture && exec bash "$@"' - "$0" "$@"

program=$(readlink -f "$1")
stem=$(readlink -f "$2")/release-0.1.0
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
export TABIYA_DATA=$work/original

tabiya() { "$program" "$@"; }
sql() { tabiya database -- psql {} -XAtqc "SET search_path = tabiya_store" -c "$1"; }
await() { until grep -m1 -oP "$1" "$2"; do sleep 0.1; done; }
await_shutdown() { while [[ -e $TABIYA_DATA/postgres/postmaster.pid ]]; do sleep 0.1; done; }
stop() { kill "$@" && { wait "$@" || true; }; }
call() { curl -sS --fail-with-body -H "Authorization: Bearer $1" "$url/api/v1/$2" -d "$3"; }
serve() {
  : >serve.out
  "$program" serve --http 127.0.0.1:0 --threads 1 >serve.out &
  server=$!
  url=$(await '^http://[^/]+' serve.out)
  admin=$(await 'token=\K.*' serve.out)
}

rooks='r5k1/5ppp/4p3/8/8/8/PPP3P1/1K5R w - -'
pawns='4k3/pp3p2/8/8/8/8/PPP5/4K3 w - -'
queen_odds='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -'
lab=$(tabiya tokens create --role user --name lab)
await_shutdown

# A match between people, in the middle of both games. Its clocks run by the database's, and hold a
# day at most, so the database is set a century ahead: no flag has fallen when a test reads it.
postgres_bin=/usr/lib/postgresql/$(cat "$TABIYA_DATA/postgres/PG_VERSION")/bin
cp -rs "$postgres_bin" ahead
rm ahead/postgres
cat >ahead/postgres <<SH
#!/bin/sh
export FAKETIME=+100y FAKETIME_DISABLE_SHM=1 DONT_FAKE_MONOTONIC=1
LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketime.so.1) exec $postgres_bin/postgres "\$@"
SH
chmod a+rx ahead/postgres ahead
TABIYA_POSTGRES_BIN=$work/ahead "$program" database >ahead.out &
ahead=$!
await . ahead.out
serve
mapfile -t seats < <(call "$lab" Tables/Create '{"seats": [{"name": "Ada"}, {"name": "Réti"}], "policy": "permissive",
  "clock": {"milliseconds": 600000, "increment_milliseconds": 2000}, "choosing_milliseconds": 60000}' | jq -r '.tokens[]')
act() { call "${seats[$1]}" Tables/Act "{\"key\": \"key $1\", $2}" >/dev/null; }
act 0 "\"propose\": \"$rooks 0 1\""
act 1 "\"propose\": \"$pawns 0 1\""
act 0 '"choose": "COLOUR_WHITE"'
act 1 '"choose": "COLOUR_WHITE"'
act 1 '"board": 0, "step": "h1d1"'
act 0 '"board": 0, "steps_seen": 1, "step": "g8f8"'
act 0 '"board": 1, "step": "e1d2"'
act 0 '"board": 1, "steps_seen": 1, "draw": true'
stop "$server" "$ahead"
await_shutdown

"$program" database >/dev/null &
holder=$!

# Runs 1 to 3: an evaluation with a refused record, a book, and self-play from that book.
printf '%s\n' startpos '8/8/8/8/8/8/8/8 w - -' "$pawns id \"Réti\"; bm Kd2;" '6k1/5ppp/8/8/8/8/8/R3K3 w - -' >mine.epd
tabiya evaluate mine.epd --nodes 2k --multipv 2 || (($? == 1))
tabiya book grow small --variant chessplus --positions 12 --nodes 500 --played-positions 2 --games 2 --game-nodes 20
tabiya selfplay --variant chessplus --book small --games 2 --nodes 50 --max-turns 20

# Runs 4 and 5: games with chance, and a match in which a small net wins a name from one that scores
# all as level. The net learns in another database, whose games would make the backup large.
printf '%s\n' "$rooks" "$pawns" "$queen_odds" >proposals.epd
tabiya selfplay --variant chess --games 60 --nodes 100 --opening-turns 6 --opening-diversity 300 --data "$work/teacher"
tabiya export 1 --format epd --every 3 --data "$work/teacher" >lessons.epd
tabiya evaluate lessons.epd --nodes 50 --data "$work/teacher" >/dev/null
tabiya train 1 2 --from scratch --width 64 --epochs 30 --checkpoints checkpoints --out first.net --data "$work/teacher"
{ printf 'TabiyaNet\n\1\1' && head -c $(($(stat -c %s first.net) - 12)) /dev/zero; } >blind.net
first=$(tabiya nets put first.net --format json | jq -r .net)
blind=$(tabiya nets put blind.net --format json | jq -r .net)
tabiya selfplay --variant delay --games 2 --nodes 50 --max-turns 12
tabiya match --engine "tabiya:net=$first" --engine "tabiya:net=$blind" --nodes 300 --sprt 0,400 --round-pairs 2 --adjudicate
tabiya nets promote mine 5

# Runs 6 to 8: proposals that are tagged and published, matches on them, and a study.
tabiya proposals judge proposals.epd --nodes 50 --max-games 8 --preparation-games 4 --tag club --tag 'cup, 2nd'
tabiya runs publish 6
tabiya proposals match proposals.epd --nodes 50 --first gamble:prepare=1k --second equal:prepare=1k --matches 2 --variety 2
cat >tiny.toml <<TOML
seed = 3
rule_sets = ["chess", "balanced"]
nodes = [20, 40]
games = 4
max_turns = 70

[[group]]
rule_sets = ["delay"]
nodes = 20
games = 4
luck_games = 2

[[pie]]
name = "simple pie"
rule_set = "antiprechess:pawnless=true"
nodes = 20
search_nodes = 50
games = 4
race_games = 2

[[duel]]
name = "odds"
rule_set = "chess"
nodes = 20
first_nodes = 80
games = 4

[[proposals]]
name = "equals"
positions = ["$rooks", "$pawns"]
nodes = 20
matches = 2

[[claim]]
text = "Balanced Chess is fairer than chess."
of = "balanced"
minus = "chess"
measure = "imbalance"
below = 0
TOML
tabiya study run tiny.toml

# Run 9 is a user's. Run 10 is paused with its first position closed, and its second open:
# some rounds of games are played, and the next is in the queue.
"$program" coordinator --listen 127.0.0.1:0 --audit 0 2>coordinator.err &
coordinator=$!
address=$(await 'listening on \K\S+' coordinator.err)
rack=$(tabiya tokens create --role worker --name rack)
TABIYA_TOKEN=$rack "$program" worker --coordinator "$address" --name rack-1 --threads 1 --spool spool &
worker=$!
TABIYA_TOKEN=$lab tabiya evaluate --variant marseillais --fen startpos --nodes 1k --coordinator "$address"
games=$(sql 'SELECT count(*) FROM games')
printf '%s\n' "$queen_odds id \"closed\";" '2b1k3/pp3ppp/8/8/8/8/PP3PPP/1N2K3 w - - id "open";' >unfinished.epd
tabiya proposals judge unfinished.epd --nodes 200 --search-nodes 5k --max-games 40 --round-games 4 --preparation-games 4 --detach
until (($(sql 'SELECT count(*) FROM games') >= games + 6)); do :; done
stop "$worker"
until (($(sql 'SELECT count(*) FROM queue') > 0)); do :; done
tabiya runs pause 10
stop "$coordinator"
[[ $(sql 'SELECT array_agg(answer IS NULL ORDER BY ordinal) FROM inquiries WHERE run_id = 10') == '{f,t}' ]]
(($(sql 'SELECT count(*) FROM games') < games + 32))
tabiya backup "$stem.dump"
stop "$holder"

# The answers are taken from a restored copy, as the test takes them.
export TABIYA_DATA=$work/restored
"$program" database >/dev/null &
tabiya restore "$stem.dump"

# with_lines OBJECT adds the lines of standard input as they are; jq would round 64-bit numbers.
with_lines() { echo "${1%\}},\"lines\":[$(paste -sd,)]}"; }
# note PART ARGUMENT...
note() {
  tabiya "${@:2}" | with_lines "$(jq -cn --arg part "$1" '{$part, command: $ARGS.positional}' --args -- "${@:2}")"
}
# note_view VIEW ORDER
note_view() {
  note stored database -- psql {} -XAtqc "SET timezone = 'UTC'" -c "SELECT to_json(v) FROM tabiya.$1 v ORDER BY $2"
}
# note_call TOKEN METHOD REQUEST. An empty token stands for an admin's.
note_call() {
  call "${1:-$admin}" "$2" "$3" |
    with_lines "$(jq -cn --arg token "$1" --arg method "$2" --argjson request "$3" '{part: "call", $token, $method, $request}')"
}
{
  for run in 1 {3..10}; do note stored export "$run" --format json; done
  for run in 3 4 5 7 8; do note stored export "$run" --summary --format json; done
  note stored runs list --format json
  note stored study list --format json
  note stored study report tiny --format json
  note stored proposals list --format json
  note stored proposals list --tag club --sort preparation --format json
  note stored book list --format json
  note stored book show small --format json
  note stored book export small --format json
  note stored nets --format json
  note stored tokens list --format json
  note_view runs run
  note_view evaluations 'run, ordinal'
  note_view games 'run, game'
  note_view steps 'run, game, number LIMIT 150'
  note_view proposals proposal
  note_view book_positions position
  note_view book_steps 'position, step COLLATE "C"'
  note_view nets hash

  serve
  for run in 3 4 5 7 8; do note_call '' Runs/ListGames "{\"run\": $run, \"limit\": 4}"; done
  note_call '' Runs/GetBook '{"book": "small"}'
  note_call "$lab" Runs/List '{}'
  for seat in 0 1; do note_call "${seats[seat]}" Tables/Get "{\"key\": \"key $seat\"}"; done
  stop "$server"

  tabiya runs resume 10 >&2
  tabiya runs wait 10 >&2
  note finished export 10 --format json
} >"$stem.jsonl"
