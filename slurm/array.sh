#!/bin/bash
# A sweep as three Slurm jobs: the stages that the runs share, an array of blocks of runs, and a
# gather. Run it on the login node; leave the job file alone until the gather has ended.
#
#     slurm/array.sh 50 job.toml --out /shared/out
#
# Set the partition, account and time with SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
# If a job is cut short, run the same command again: only what is missing is computed.
set -euo pipefail

blocks=$1
shift
run=$(printf '%q ' "${SYNTAGMA_PROGRAM:-syntagma}" run "$@")

# Submits a command through bash, whose quoting printf used, and prints the job's id.
submit() {
  local command=$1
  shift
  printf '#!/bin/bash\n%s\n' "$command" | sbatch --parsable "$@" | cut -d';' -f1
}

# afterany, not afterok: a failed run is a row of the results, and must not hold up the others.
shared=$(submit "mpirun $run --shard shared/$blocks" --ntasks="${RANKS:-16}")
runs=$(submit "$run --shard \$SLURM_ARRAY_TASK_ID/$blocks" \
  --dependency="afterany:$shared" --array="0-$((blocks - 1))%${THROTTLE:-20}")
submit "$run --gather" --dependency="afterany:$runs"
