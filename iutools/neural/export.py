"""The export stage: trained weights become a CTranslate2 model, which runs without torch."""

from pathlib import Path
from typing import Any

import torch
from ctranslate2.specs import TransformerSpec
from safetensors.torch import load_file
from torch import Tensor, nn

from iutools.neural.examples import Job
from iutools.neural.transformer import Layer, Transformer


def load_transformer(job: Job) -> Transformer:
    model = Transformer(job.settings.architecture, len(job.vocabulary), job.output_size)
    model.load_state_dict(load_file(job.weights))
    return model.eval().requires_grad_(False)


def export(job: Job, folder: Path) -> None:
    """Write the job's final weights, as 8-bit integers, into a new folder."""
    model, architecture = load_transformer(job), job.settings.architecture
    layers = architecture.encoder_layers, architecture.decoder_layers
    spec = TransformerSpec.from_config(layers, architecture.heads)
    spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = model.encoder_norm.eps
    # CTranslate2 quantises in place, so tied weights must not share memory.
    spec.encoder.embeddings[0].weight = model.embedding.weight.numpy().copy()
    spec.decoder.embeddings.weight = model.output_weight.numpy().copy()
    spec.decoder.projection.weight = model.output_weight.numpy().copy()
    for stack, norm, stack_spec in (
        (model.encoder, model.encoder_norm, spec.encoder),
        (model.decoder, model.decoder_norm, spec.decoder),
    ):
        stack_spec.position_encodings.encodings = model.positions.numpy()
        _copy_norm(norm, stack_spec.layer_norm)
        for layer, layer_spec in zip(stack, stack_spec.layer, strict=True):
            assert isinstance(layer, Layer)
            _copy_layer(layer, layer_spec)
    spec.register_source_vocabulary(job.vocabulary)
    spec.register_target_vocabulary(job.vocabulary[: job.output_size])
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir()
    spec.save(str(folder))


def _copy_layer(layer: Layer, spec: Any) -> None:
    # CTranslate2 fuses the projections that share an input.
    own = layer.self_attention
    _copy_norm(own.norm, spec.self_attention.layer_norm)
    _copy_linears([[own.query, own.key, own.value], [own.output]], spec.self_attention.linear)
    if cross := layer.cross_attention:
        _copy_norm(cross.norm, spec.attention.layer_norm)
        groups = [[cross.query], [cross.key, cross.value], [cross.output]]
        _copy_linears(groups, spec.attention.linear)
    forward = layer.feed_forward
    _copy_norm(forward.norm, spec.ffn.layer_norm)
    _copy_linears([[forward.inner], [forward.output]], [spec.ffn.linear_0, spec.ffn.linear_1])


def _copy_linears(groups: list[list[nn.Linear]], specs: list[Any]) -> None:
    for group, spec in zip(groups, specs, strict=True):
        weights: list[Tensor] = [linear.weight for linear in group]
        spec.weight = torch.cat(weights).numpy()


def _copy_norm(norm: nn.LayerNorm, spec: Any) -> None:
    spec.gamma, spec.beta = norm.weight.numpy(), norm.bias.numpy()
