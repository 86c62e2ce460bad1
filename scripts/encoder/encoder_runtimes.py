"""Runs a model on a batch of pieces, through ONNX Runtime or through transformers."""

import re
from typing import Protocol

import numpy as np
from encoder_files import ModelFolder
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Runtime(Protocol):
    #: How many of a processor's batches it takes at once.
    batches: int

    def __call__(self, pieces: Integers) -> Floats:
        """A vector for each piece of each row."""


class OnnxRuntime:
    batches = 1

    def __init__(self, model: ModelFolder, layer: int) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        graph = str(model.weights[0]) if layer == model.layers else self._up_to(model, layer)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._output = self._session.get_outputs()[0].name
        self._dimensions = model.dimensions

    @staticmethod
    def _up_to(model: ModelFolder, layer: int) -> bytes:
        """The graph as far as a layer. Exporters name each node after the module that it is in."""
        import onnx

        whole = onnx.load(model.weights[0])
        module = re.compile(rf"/(layers?|h|block)\.{layer - 1}/" if layer > 0 else "/embeddings/")
        nodes = whole.graph.node
        inside = [i for i, node in enumerate(nodes) if module.search(node.name)]
        if not inside:
            raise SystemExit(
                "this ONNX file does not name its layers, so only the last can be read"
            )
        output = nodes[inside[-1]].output[0]
        del nodes[inside[-1] + 1 :]
        del whole.graph.output[:]
        whole.graph.output.add().name = output
        return bytes(whole.SerializeToString())

    def __call__(self, pieces: Integers) -> Floats:
        feeds = {
            "input_ids": pieces,
            "attention_mask": np.ones_like(pieces),
            "token_type_ids": np.zeros_like(pieces),
            "position_ids": np.indices(pieces.shape, np.int64)[1],
        }
        (states,) = self._session.run([self._output], {name: feeds[name] for name in self._inputs})
        if states.shape != (*pieces.shape, self._dimensions):
            raise SystemExit("this ONNX file does not give a vector for each piece of a text")
        return np.asarray(states, np.float32)


class TorchRuntime:
    def __init__(self, model: ModelFolder, layer: int) -> None:
        import transformers

        whole = transformers.AutoModel.from_pretrained(model.path)
        self._model = whole.get_encoder() if whole.config.is_encoder_decoder else whole
        self._model.to(model.device).eval().requires_grad_(False)
        self._layer, self._device = layer, model.device
        self.batches = 1 if model.device == "cpu" else 16

    def __call__(self, pieces: Integers) -> Floats:
        import torch

        ids = torch.from_numpy(pieces).to(self._device)
        output = self._model(ids, attention_mask=torch.ones_like(ids), output_hidden_states=True)
        return np.asarray(output.hidden_states[self._layer].float().cpu())


def open_runtime(model: ModelFolder, layer: int) -> Runtime:
    number = model.layer_number(layer)
    return OnnxRuntime(model, number) if model.is_onnx else TorchRuntime(model, number)
