#!/bin/bash
# One MPI job that stops before its time limit and queues itself again.
#
#     sbatch slurm/run.sbatch job.toml --out /shared/out
#
# `syntagma submit --print` writes a fuller script for a given job.

#SBATCH --job-name=syntagma
#SBATCH --ntasks=32
#SBATCH --mem-per-cpu=2G
#SBATCH --time=4:00:00
# USR1 goes to this shell (B:) 90 s before the limit; a restarted job adds to the same log.
#SBATCH --signal=B:USR1@90
#SBATCH --requeue
#SBATCH --open-mode=append

# Load your site's Open MPI here. Slurm runs a copy of this script, so $0 does not lead to the
# checkout: put syntagma on PATH, or name it in SYNTAGMA_PROGRAM.
program=${SYNTAGMA_PROGRAM:-syntagma}
export SLURM_EXPORT_ENV=ALL # else --export=NONE keeps the modules from the ranks too

# Bash runs a trap only between commands, so the job goes to the background. On USR1 syntagma
# finishes its running tasks and exits with status 1. In place of mpirun, srun needs --mpi=pmix.
mpirun "$program" run "$@" &
job=$!
warned=
trap 'warned=1; kill -USR1 "$job"' USR1
wait "$job"
status=$?
if [[ $warned ]]; then
  wait "$job" && exit 0
  exec scontrol requeue "$SLURM_JOB_ID"
fi
# Preemption with a GraceTime ends the ranks first. To exit now would leave the job FAILED.
if ((status != 0)) && scontrol show job "$SLURM_JOB_ID" | grep -q ' PreemptTime=[0-9]'; then
  exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
