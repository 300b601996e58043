#!/bin/bash
#SBATCH --job-name=credo --cpus-per-task=8 --mem=24G --time=4:00:00
#
# sbatch credo.slurm GRAPH.dump PROTEINS.faa RESULTS [options of annotate]
#
# If GRAPH.dump does not exist, the references in $REFERENCES are loaded from the cache, and
# dumped to it for the next job.
set -euo pipefail
dump=$1 proteins=$2 results=$3
shift 3
: "${CREDO_CACHE:?set it to the folder that credo fetch --download-only has filled}"

# Neo4j needs the node's own disk.
scratch=$(mktemp -d "${SLURM_TMPDIR:-${TMPDIR:-/tmp}}/credo.XXXXXX")
export CREDO_HOME=$scratch/.credo
trap 'credo db stop || true; rm -rf "$scratch"' EXIT

if [[ -e $dump ]]; then
  credo db restore "$dump"
fi
# This stops the server even if the job is killed, and the trap never runs.
credo db start --stop-with $$
if [[ ! -e $dump ]]; then
  credo fetch --offline ${REFERENCES:-swissprot taxonomy}
  credo db dump "$dump"
fi

mkdir -p "$results"
credo annotate "$proteins" "$@" -o "$results/rankings.tsv"
credo export table -o "$results/proteins.tsv"
credo report -o "$results/report.html"
