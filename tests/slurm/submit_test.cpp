// `syntagma submit` through a real Slurm on this machine.
#include <unistd.h>

#include <csignal>

#include "support/demo.hpp"
#include "syntagma/cluster/world.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/slurm/slurm.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma::test {
namespace {

namespace fs = std::filesystem;

std::string output_of(const Words& command) { return Process(command).wait().out; }

bool queue_empties() {
  const auto is_empty = [] {
    const Finished queue = Process({"squeue", "--noheader"}).wait();
    return queue.status == 0 && queue.out.empty();
  };
  return eventually(is_empty, 200);
}

bool has_pending_warning(pid_t process) {
  const std::string status = read_file("/proc/" + std::to_string(process) + "/status");
  return (std::stoull(status.substr(status.find("ShdPnd:") + 7), nullptr, 16) >> (SIGUSR1 - 1) &
          1) != 0;
}

class Submit : public DemoJobs {
 protected:
  // Anything that a shell or sbatch might act on.
  const fs::path odd = scratch.path() / "a b 'c' \"d\" $(touch hacked) `e` 100%j #f;";

  Words submission(const Words& overrides, const Words& options = {}) const {
    Words words = job("verbs", odd, overrides);
    words[0] = "submit";
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }
};

TEST_F(Submit, TheProfileYieldsToTheJobAndTheJobToSbatchOptions) {
  const fs::path site = scratch.write(
      "site.toml",
      "[slurm]\npartition = 'site'\naccount = 'my lab'\nmemory = '1.5G'\nmodules = 'open mpi'\n");
  const Finished print =
      syntagma(submission({"slurm.partition=job"}, {"--site", site, "--print", "-p", "last"}));
  ASSERT_EQ(print.status, 0) << print.err;
  EXPECT_EQ(occurrences(print.out,
                        "#SBATCH --partition=job\n#SBATCH --account=\"my lab\"\n#SBATCH "
                        "--mem-per-cpu=1536M\n#SBATCH -p last\n"),
            1U)
      << print.out;
  EXPECT_EQ(occurrences(print.out, "module load 'open mpi'"), 1U);
  EXPECT_EQ(Process({"bash", "-n", scratch.write("script", print.out)}).wait().status, 0);
  EXPECT_FALSE(fs::exists(odd));
}

TEST_F(Submit, AJobThatCannotFitItsRanksIsNotSubmitted) {
  const Finished submit = syntagma(submission({"slurm.memory=1M"}));
  EXPECT_EQ(submit.status, 2);
  EXPECT_EQ(occurrences(submit.err, "raise slurm.memory"), 1U) << submit.err;
}

TEST_F(Submit, TheRanksOfANodeShareItsMemory) {
  const auto error = [&](Words overrides, Words options) {
    overrides.insert(overrides.end(), {"vectors.method=pv", "vectors.dimensions=4096",
                                       "vectors.replicas=64", "verbs.model=add"});
    options.insert(options.begin(), "--print");
    return syntagma(submission(overrides, options)).err;
  };
  EXPECT_EQ(error({}, {"--mem=2G"}), "");
  EXPECT_EQ(error({}, {"--mem=0", "--ntasks-per-node=64"}), "");
  EXPECT_EQ(error({"slurm.ranks=64", "slurm.nodes=64"}, {"--mem=2G"}), "");
  EXPECT_EQ(occurrences(error({"slurm.ranks_per_node=64"}, {"--mem=2G"}), "each of 64 ranks"), 1U);
  EXPECT_EQ(occurrences(error({}, {"--mem", "2048", "-n128", "-N2"}), "each of 64 ranks"), 1U);
  EXPECT_EQ(occurrences(error({"slurm.mode=array", "slurm.array_ranks=64"}, {"--mem=2G"}),
                        "each of 64 ranks"),
            1U);
  EXPECT_EQ(occurrences(error({}, {"--mem-per-cpu=1M", "-c2"}), "limit is 2.0 MiB"), 1U);
}

TEST_F(Submit, TimeAndMemoryMeanWhatSlurmTakesThemFor) {
  const auto printed = [&](const Words& overrides, Words options) {
    options.insert(options.begin(), "--print");
    const Finished print = syntagma(submission(overrides, options));
    return print.out + print.err;
  };
  EXPECT_EQ(occurrences(printed({"slurm.time='0'"}, {}), "#SBATCH --time=0\n"), 1U);
  EXPECT_EQ(occurrences(printed({"slurm.time='2:00'"}, {}), "'2:00' is 120 s"), 1U);
  EXPECT_EQ(occurrences(printed({"slurm.warning=4000"}, {"-t", "0-1:01"}), "is 3660 s"), 1U);
  EXPECT_EQ(occurrences(printed({"slurm.time='1'"}, {"-t0:02:01"}), "#SBATCH -t0:02:01\n"), 1U);
  EXPECT_EQ(occurrences(printed({"slurm.memory=4G"}, {"-c", "4"}), "#SBATCH --mem-per-cpu=1024M"),
            1U);
  EXPECT_EQ(occurrences(printed({"slurm.memory=1M"}, {"--mem=9G"}), "#SBATCH --mem"), 1U);
  EXPECT_EQ(occurrences(printed({}, {"-Q"}), "would hide the ids"), 1U);
}

// Several clusters need an accounting database, so scripts stand in for Slurm's commands.
TEST_F(Submit, JobsOnAnotherClusterAreFollowedAndCancelledThere) {
  const std::pair<std::string, std::string> commands[] = {
      {"sbatch", "case $* in *gather.sh) exit 1;; esac; echo 'Welcome, 2 notices'; echo '7;far'"},
      {"scancel", "echo \"$*\" >>\"$0.calls\""},
      {"squeue", "echo 'CLUSTER: far'; echo \"$1 $4\""},
      {"scontrol", "exit 1"}};
  for (const auto& [name, text] : commands) {
    fs::permissions(scratch.write("bin/" + name, "#!/bin/sh\n" + text), fs::perms::owner_all);
  }
  const auto with_stand_ins = [&](const Words& arguments) {
    Words command = command_of(arguments);
    command.insert(command.begin(), {"env", "PATH=" + (scratch.path() / "bin").native()});
    return Process(command).wait();
  };
  EXPECT_EQ(with_stand_ins(submission({"slurm.mode=array"}, {"-M", "far"})).status, 2);
  EXPECT_EQ(read_file(scratch.path() / "bin/scancel.calls"),
            "--clusters=far 7\n--clusters=far 7\n");
  const std::string status = with_stand_ins({"status", odd}).out;
  EXPECT_EQ(occurrences(status, "Slurm job"), 1U) << status;
  EXPECT_EQ(occurrences(status, "--clusters=far --jobs=7,7"), 1U) << status;
}

TEST_F(Submit, ASuccessorOnAnotherClusterHoldsTheArrayBackByItsPlainId) {
  const std::pair<std::string, std::string> commands[] = {
      {"sbatch", "echo '7;far'"},
      {"mpirun", "exit 1"},
      {"scontrol",
       "case $1 in show) echo ' PreemptTime=2000';; *) echo \"$*\" >>\"$0.calls\";; esac"}};
  for (const auto& [name, text] : commands)
    fs::permissions(scratch.write("bin/" + name, "#!/bin/sh\n" + text), fs::perms::owner_all);
  const std::string path = "PATH=" + (scratch.path() / "bin").native() + ":" + std::getenv("PATH");
  Words command =
      command_of(submission({"slurm.mode=array", "slurm.requeue=false"}, {"-M", "far"}));
  command.insert(command.begin(), {"env", path});
  ASSERT_EQ(Process(command).wait().status, 0);
  const fs::path script = fs::directory_iterator(odd / "jobs")->path() / "slurm/1/shared.sh";
  EXPECT_EQ(Process({"env", path, "SLURM_JOB_ID=6", "bash", script}).wait().status, 0);
  EXPECT_EQ(read_file(scratch.path() / "bin/scontrol.calls"),
            "update JobId=7 Dependency=afterany:7\n");
}

class LocalSlurm : public Submit {
 protected:
  void SetUp() override {
    if (::geteuid() != 0 || !fs::exists("/usr/sbin/slurmctld"))
      GTEST_SKIP() << "needs root and ./bootstrap extras";
    Submit::SetUp();
    ::setenv("SLURM_CONF", (cluster.path() / "slurm.conf").c_str(), 1);
    const Finished start =
        Process({source_path("slurm/local-cluster"), "start", cluster.path()}).wait();
    ASSERT_EQ(start.status, 0) << start.err;
    for (const char* name : {"OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"})
      ::setenv(name, "1", 1);
    for (const char* name : {"OMPI_MCA_btl_tcp_if_include", "OMPI_MCA_oob_tcp_if_include"})
      ::setenv(name, "lo", 1);
    ::setenv("OMPI_MCA_pml", "ob1", 1);
    ::setenv("OMPI_MCA_btl", "self,tcp", 1);
    ::setenv("OMPI_MCA_hwloc_base_binding_policy", "none", 1);
  }
  void TearDown() override {
    Process({source_path("slurm/local-cluster"), "stop", cluster.path()}).wait();
  }

  void submit(Words overrides, const Words& options = {}) {
    overrides.push_back(sweep);
    const Finished submitted = syntagma(submission(overrides, options));
    ASSERT_EQ(submitted.status, 0) << submitted.err;
  }

  /// Pauses rank 0 of the first job whose log is named after `step`, so that it still has work
  /// left however fast it is.
  pid_t pause_when_working(const std::string& step) const {
    Texts launch;  // host, process and log
    const auto is_working = [&] {
      for (const auto& note : fs::directory_iterator(odd / "running")) {
        if (!PendingFile::is_pending(note)) launch = parse_records(read_file(note)).at(0);
      }
      return launch.size() == 3 && fs::path(launch[2]).filename().native().starts_with(step + "-");
    };
    EXPECT_TRUE(eventually(
        [&] {
          bool working = false;
          Failure::of([&] { working = is_working(); });  // notes come and go
          return working;
        },
        5))
        << logs();
    const pid_t rank = std::stoi(launch.at(1));
    ::kill(rank, SIGSTOP);
    return rank;
  }

  /// Sends what Slurm sends when the time limit nears.
  void warn_when_working(const std::string& step) const {
    const pid_t rank = pause_when_working(step);
    const std::string id = output_of({"squeue", "--noheader", "--states=running", "--format=%A"});
    // For an array task, scancel signals and then keeps retrying, so it is not waited for.
    const Process warning({"scancel", "--batch", "--signal=USR1", id.substr(0, id.find('\n'))});
    EXPECT_TRUE(eventually([&] { return has_pending_warning(rank); }));
    ::kill(rank, SIGCONT);
  }

  void expect_the_results_of_a_plain_run(const fs::path& folder) const {
    ASSERT_TRUE(queue_empties()) << logs();
    ASSERT_EQ(syntagma(job("verbs", out, {sweep})).status, 0);
    EXPECT_TRUE(numbers_of(folder) == numbers_of(out)) << logs();
    const std::string status = syntagma({"status", folder}).out;
    EXPECT_EQ(occurrences(status, "done, 0 running, 0 waiting, 0 failed"), 1U) << status;
  }

  std::string logs() const {
    std::string text;
    for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
      if (entry.path().extension() == ".log")
        text += entry.path().filename().native() + ":\n" + read_file(entry);
    }
    return text;
  }

  Scratch cluster;

  const std::string sweep = "sweep.verbs.seed={from=1,to=20}";
};

TEST_F(LocalSlurm, AnMpiJobOverTwoNodesRequeuesItselfOnTheWarning) {
  ::setenv("SBATCH_OUTPUT", "/dev/null", 1);  // which would outrank the script's own line
  submit({"slurm.nodes=2", "slurm.ranks=2", "slurm.launcher=srun"}, {"--time", "10"});
  ::unsetenv("SBATCH_OUTPUT");
  warn_when_working("job");
  expect_the_results_of_a_plain_run(odd);
  EXPECT_EQ(occurrences(output_of({"scontrol", "show", "job", "1"}), "Restarts=1"), 1U) << logs();
  EXPECT_EQ(occurrences(logs(), "stopped with work left"), 1U) << logs();
  EXPECT_EQ(H5Reader(odd / "results.h5").integer("ranks"), 2);
}

TEST_F(LocalSlurm, APreemptedJobIsQueuedAgainThoughItsRanksAreEndedFirst) {
  submit({"slurm.nodes=2", "slurm.ranks=2", "slurm.launcher=srun"});
  pause_when_working("job");
  const Finished urgent = Process({"sbatch", "--partition=urgent", "--ntasks=4", "--wrap=true",
                                   "--output=" + (scratch.path() / "urgent.log").native()})
                              .wait();
  ASSERT_EQ(urgent.status, 0) << urgent.err;
  expect_the_results_of_a_plain_run(odd);
  const std::string job = output_of({"scontrol", "show", "job", "1"});
  EXPECT_EQ(occurrences(job, "Restarts=1") + occurrences(job, "JobState=COMPLETED"), 2U) << job;
  EXPECT_EQ(occurrences(logs(), "queueing again"), 1U) << logs();
}

TEST_F(LocalSlurm, AnArrayKeepsToTheLimitAndChainsWhereRequeueingIsOff) {
  output_of({"scontrol", "update", "PartitionName=main", "State=DOWN"});  // jobs wait meanwhile
  submit({"slurm.mode=array", "slurm.ranks=2", "slurm.throttle=1", "slurm.requeue=false"});
  EXPECT_EQ(occurrences(syntagma({"status", odd}).out, "Slurm job 2_[0-3%1]"), 1U);
  output_of({"scontrol", "update", "PartitionName=main", "State=UP"});
  warn_when_working("runs");
  expect_the_results_of_a_plain_run(odd);
  EXPECT_EQ(occurrences(logs(), "queueing again"), 1U) << logs();
}

TEST_F(LocalSlurm, ACommandTypedInAnInteractiveStepRunsAloneAndMaySubmit) {
  std::string typed;
  for (const std::string& word : command_of(submission({sweep, "slurm.mode=array"})))
    typed += shell_word(word) + " ";
  const std::string shell =
      "srun --ntasks=2 --mpi=pmix --pty bash --norc -i " +
      scratch.write("typed", "((SLURM_PROCID == 0)) || exit 0\nset -m\n" + typed + "\nexit")
          .native();
  const Finished session = Process({"script", "-qec", shell, "/dev/null"}).wait();
  ASSERT_EQ(occurrences(session.out, "Submitted batch job"), 3U) << session.out;
  expect_the_results_of_a_plain_run(odd);
}

TEST_F(LocalSlurm, WhatSlurmRefusesIsAnInputError) {
  const Finished submit = syntagma(submission({"slurm.partition=nowhere"}));
  EXPECT_EQ(submit.status, 2);
  EXPECT_EQ(occurrences(submit.err, "nvalid partition"), 2U) << submit.err;
}

TEST_F(LocalSlurm, TheExampleScriptsRunAJob) {
  ::setenv("SYNTAGMA_PROGRAM", command_of({}).front().c_str(), 1);
  ::setenv("SBATCH_OUTPUT", (scratch.path() / "%j.log").c_str(), 1);
  ::setenv("RANKS", "2", 1);
  Words whole = job("verbs", odd / "whole"), array = job("verbs", odd / "array");
  whole[0] = source_path("slurm/run.sbatch");
  whole.insert(whole.begin(), {"sbatch", "--ntasks=2", "--mem-per-cpu=1G"});
  array[0] = "2";
  array.insert(array.begin(), source_path("slurm/array.sh"));
  for (const Words& command : {whole, array}) EXPECT_EQ(Process(command).wait().status, 0);
  ::unsetenv("SBATCH_OUTPUT");
  ASSERT_TRUE(queue_empties()) << logs();
  EXPECT_EQ(H5Reader(odd / "array/results.h5").integer("complete"), 1) << logs();
  EXPECT_EQ(numbers_of(odd / "array"), numbers_of(odd / "whole"));
}

}  // namespace
}  // namespace syntagma::test
