"""One run of a sweep, with its predictions, vectors and models."""

from typing import Literal

import pandas as pd

from syntagma import metrics, sweep
from syntagma.artifact import Artifact, is_artifact
from syntagma.errors import InputError, unknown
from syntagma.examples import Examples
from syntagma.matrices import TiledMatrix
from syntagma.result_tables import ResultTables
from syntagma.vectors import Vectors
from syntagma.verbs import Verbs


class Run:
    """Made by Results.run. Its models are read from the output folder's artifacts."""

    def __init__(self, results: ResultTables, row: pd.Series) -> None:
        self.results = results
        self.id: str = row["run"]
        #: The swept keys that this run reads.
        self.settings = sweep.settings_of(row, results.keys)

    def __repr__(self) -> str:
        return f"<Run {self.id} {self.name}>"

    @property
    def name(self) -> str:
        """The settings as KEY=VALUE,..., which Results.run and the program's --run accept."""
        return ",".join(f"{key}={value}" for key, value in self.settings.items())

    def predictions(self, benchmark: str, metric: str | None = None) -> pd.DataFrame:
        """The items of one benchmark, or of one of its groups ("benchmark/group").

        They are those of its first metric, or of another such as dev_accuracy.
        """
        if metric is None:
            # In a merged file, another job may have given the same name to a task of another kind.
            own = self.results.table("scores", self.id)
            first = self.results.metric_of(benchmark)
            metric = next(iter(own.loc[own["benchmark"] == benchmark, "metric"]), first)
        rows, table = pd.DataFrame(), metrics.split_metric(metric)[0]
        if table in self.results.table_names:
            rows = metrics.items_of(self.results.table(table, self.id), benchmark, metric)
        if rows.empty:
            raise InputError(f"the run {self.name or self.id} has no predictions for {benchmark}")
        return rows

    def _paths(self) -> dict[str, list[str]]:
        listed = self.results.table("artifacts", self.id)
        if "chosen_artifacts" in self.results.table_names:
            chosen = self.results.table("chosen_artifacts", self.id)["artifact"]
            if not chosen.empty:
                listed = listed[listed["path"].str.rpartition("/")[2].isin(chosen)]
        return {str(name): list(rows["path"]) for name, rows in listed.groupby("stage", sort=False)}

    def artifacts(self, stage: str) -> list[Artifact]:
        """The run's artifacts of one stage, parents first."""
        paths = self._paths()
        if stage == "verbs" and stage not in paths:
            raise InputError(
                "this run has no trained verbs; if its model trains any, "
                "run it again with output.keep_models = true"
            )
        if stage not in paths:
            raise unknown("stage", stage, paths)
        return [Artifact(self.results.output_folder / path) for path in paths[stage]]

    def vectors(self, kind: Literal["word", "triple"] = "word") -> Vectors:
        # The last, since a joined space has spaces among its parents.
        return Vectors(self.artifacts(f"{kind}-vectors")[-1])

    def verbs(self) -> Verbs:
        """The run's verb model, whether or not it trains anything."""
        scores = self.artifacts("phrase-scores")[-1]
        listed = self.results.table("artifacts", self.id)["path"]
        folders = [self.results.output_folder / path for path in listed]
        kept = [folder for folder in folders if is_artifact(folder)]
        return Verbs(scores, self.vectors(), lambda: self.artifacts("verbs")[-1], kept)

    def grams(self) -> list[TiledMatrix]:
        """Every Gram matrix of trees that the run computed; Run.examples tells them apart."""
        return [TiledMatrix(artifact) for artifact in self.artifacts("gram")]

    def examples(
        self, benchmark: str, split: Literal["train", "dev", "test"] = "train"
    ) -> Examples:
        """What the run's learner saw of a benchmark: a matrix and its targets."""
        models = self.results.table("models", self.id).set_index("benchmark")
        if benchmark not in models.index:
            raise unknown("trained benchmark", benchmark, models.index)
        name = str(models.loc[benchmark].get(split, ""))
        if not name:
            raise InputError(
                f"{benchmark} has no {split} set; it may be scored by cross-validation"
            )
        return Examples(Artifact(self.results.output_folder / "artifacts" / name))
