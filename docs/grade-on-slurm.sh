#!/bin/sh
# Grades a class as a Slurm job array, and merges the shards when the array has ended.
#
#   grade-on-slurm.sh SHARDS OUT SUBMISSIONS [arguments of `judge grade`...]
#
# Run the same command again to finish what a killed task left. Prints the merge's job id.
# JUDGE names the program, and SBATCH_OPTIONS holds options for sbatch, such as "-c 8 -t 60".
set -eu

if [ $# -lt 3 ] || ! [ "$1" -ge 1 ] 2>/dev/null; then
    echo "usage: $0 SHARDS OUT SUBMISSIONS [arguments of judge grade...]" >&2
    exit 2
fi
shards=$1
out=$2
shift 2
judge=$(command -v "${JUDGE:-judge}") || {
    echo "$0: ${JUDGE:-judge} is not found; set JUDGE to its path" >&2
    exit 2
}

# Indexes must stay below MaxArraySize, which is 1001 unless the site has raised it.
limit=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }')
if [ "$shards" -ge "${limit:-1001}" ]; then
    echo "$0: this cluster's arrays stop at index $((${limit:-1001} - 1)); use fewer shards" >&2
    exit 2
fi

mkdir -p "$out/logs"
logs=$(printf %s "$out/logs" | sed 's/%/%%/g')

# The job's script is read from stdin, and takes the arguments as they are.
submit() {
    # shellcheck disable=SC2086 # The options are meant to be split into words.
    sbatch --parsable --open-mode=append ${SBATCH_OPTIONS:-} "$@"
}

array=$(submit --job-name=judge-grade --array="1-$shards" --requeue --output="$logs/shard-%a.log" \
    /dev/stdin "$judge" "$shards" "$out" "$@" <<'JOB'
#!/bin/sh
judge=$1 shards=$2 out=$3 number=$SLURM_ARRAY_TASK_ID
shift 3
# Builds are cached on the node's own disk.
export JUDGE_CACHE="${JUDGE_CACHE:-${TMPDIR:-/tmp}/giudice-$(id -u)}"
exec "$judge" grade "$@" --jobs "$SLURM_CPUS_ON_NODE" \
    --shard "$number/$shards" --out "$out/shards/$number-of-$shards"
JOB
)

# `afterany`, so that after a failure the merge runs and names the shards that are not finished.
submit --job-name=judge-merge --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
    /dev/stdin "$judge" "$shards" "$out" <<'JOB'
#!/bin/sh
exec "$1" merge "$3"/shards/*-of-"$2" --out "$3"
JOB
