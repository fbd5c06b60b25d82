#!/bin/sh
# Compares the ID routes with routes that return a constant, as text and as JSON. Needs wrk.
# Starts the packaged sample on a data folder of its own, and stops it at the end.
# Usage: bench.sh [SECONDS_PER_RUN [ROUNDS]]
set -eu
seconds=${1:-5}
rounds=${2:-5}
routes="constant snowflake/get/any segment/get/order constants ids/default ids/order"
jar=$(dirname "$0")/target/idgen-sample-app.jar
[ -f "$jar" ] || { echo "First run: mvn -pl idgen-sample-app -am -DskipTests package" >&2; exit 1; }

work=$(mktemp -d)
java -jar "$jar" --server.port=0 --sample.data-dir="$work" --idgen.state-dir="$work" >"$work/log" 2>&1 &
app=$!
trap 'kill $app && wait $app || true; rm -r "$work"' EXIT
trap 'exit 1' INT TERM
until grep -q 'Started SampleApplication' "$work/log"; do
  kill -0 $app || { cat "$work/log" >&2; exit 1; }
  sleep 1
done
port=$(sed -n 's/.*Tomcat started on port \([0-9]*\).*/\1/p' "$work/log")

# The routes take turns, so that a change in the machine's load meets them all. Round 0 warms the JVM up.
for round in $(seq 0 "$rounds"); do
  for route in $routes; do
    wrk --threads 1 --connections 16 --duration "${seconds}s" "http://127.0.0.1:$port/api/$route" >"$work/run"
    if grep -E 'Non-2xx|Socket errors' "$work/run" >&2; then exit 1; fi
    [ "$round" = 0 ] || awk -v route="$route" '/^Requests\/sec/ { print route, $2 }' "$work/run" >>"$work/rates"
  done
done

echo "Median requests per second in $rounds runs of $seconds s"
for route in $routes; do
  grep "^$route " "$work/rates" | sort -n -k 2 | sed -n "$(((rounds + 1) / 2))p"
done | awk '$1 ~ /^constant/ { constant = $2 } { printf "/api/%-20s %8.0f %5.0f%%\n", $1, $2, 100 * $2 / constant }'
