"""Finds a model's files, and downloads them once."""

import json
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"]
#: Each kind of weights, in order of preference.
ONNX = ["onnx/model.onnx*", "model.onnx*"]
TORCH = ["model*.safetensors*", "pytorch_model*.bin*"]


class MissingModel(Exception):
    """Its arguments are a cause and a remedy."""


def has_transformers() -> bool:
    return find_spec("transformers") is not None and find_spec("torch") is not None


def usable_weights(device: str) -> list[str]:
    return (ONNX if device == "cpu" else []) + (TORCH if has_transformers() else [])


class ModelFolder:
    def __init__(self, path: Path, device: str) -> None:
        self.path, self.device = path, device
        for name in SETTINGS[:2]:
            if not (path / name).is_file():
                raise MissingModel(
                    f"{path} has no {name}", "save the model with its fast tokenizer"
                )
        kinds = (sorted(path.glob(pattern)) for pattern in usable_weights(device))
        self.weights = next(filter(None, kinds), [])
        if not self.weights:
            wanted = "no ONNX file" if device == "cpu" else f"no weights that can run on {device}"
            remedy = "choose a model that has one, or run `syntagma-install-encoder --transformers`"
            if has_transformers():
                wanted, remedy = "no weights", "check the model"
            raise MissingModel(f"{path} has {wanted}", remedy)
        self._config = self._read("config.json")
        self.dimensions = self._setting("hidden_size", "dim", "d_model", "n_embd")
        self.layers = self._setting("num_hidden_layers", "n_layers", "num_layers", "n_layer")

    def _read(self, name: str) -> dict[str, Any]:
        file = self.path / name
        try:
            return dict(json.loads(file.read_bytes())) if file.is_file() else {}
        except ValueError as fault:
            raise MissingModel(f"{file} is not JSON: {fault}", "get the model again") from fault

    def _setting(self, *names: str) -> int:
        for name in names:
            if name in self._config:
                return int(self._config[name])
        raise MissingModel(f"{self.path}/config.json has no {names[0]}", "choose a text encoder")

    @property
    def is_onnx(self) -> bool:
        return self.weights[0].suffix == ".onnx"

    @property
    def files(self) -> list[Path]:
        return [
            self.path / name for name in SETTINGS if (self.path / name).is_file()
        ] + self.weights

    @property
    def runtime_version(self) -> str:
        names = ["tokenizers", *(["onnxruntime"] if self.is_onnx else ["torch", "transformers"])]
        return " ".join(f"{name} {version(name)}" for name in names)

    @property
    def most_pieces(self) -> int:
        """In one window. Longer ones cost memory in the square of their length."""
        positions = self._config.get("max_position_embeddings", 512)
        return int(min(512, positions, self._read(SETTINGS[2]).get("model_max_length", 512)))

    def layer_number(self, layer: int) -> int:
        """From 0, the embeddings, to `layers`."""
        if not -self.layers - 1 <= layer <= self.layers:
            raise MissingModel(
                f"the encoder has no layer {layer}",
                f"choose from 0 (its embeddings) to {self.layers}, or -1 for the last",
            )
        return layer % (self.layers + 1)


def find_model(name: str, device: str) -> ModelFolder:
    """The network is used only if Hugging Face's cache lacks the model."""
    if Path(name).is_dir():
        return ModelFolder(Path(name).absolute(), device)
    from huggingface_hub import snapshot_download

    def fetch(patterns: list[str], offline: bool) -> Path:
        try:
            return Path(snapshot_download(name, allow_patterns=patterns, local_files_only=offline))
        except Exception as fault:  # the hub, its HTTP client and its checks each raise their own
            first_line = str(fault).strip().partition("\n")[0]
            raise MissingModel(
                f'the encoder "{name}" is no folder, and could not be downloaded ({first_line})',
                "check its name, or run `syntagma run --dry-run` once where there is a network",
            ) from fault

    try:
        return ModelFolder(fetch(SETTINGS, offline=True), device)
    except MissingModel:
        folder = fetch(SETTINGS, offline=False)
    for pattern in usable_weights(device):
        if any(fetch([pattern], offline=False).glob(pattern)):
            break
    return ModelFolder(folder, device)
