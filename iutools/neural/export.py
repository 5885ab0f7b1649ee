"""The export stage: trained weights become a CTranslate2 model, which runs without torch."""

from pathlib import Path

import numpy as np
from ctranslate2.specs import TransformerSpec
from ctranslate2.specs.model_spec import index_spec
from safetensors.torch import load_file

from iutools.neural.examples import Job
from iutools.neural.stored import EMBEDDING, layout
from iutools.neural.transformer import Transformer


def load_transformer(job: Job) -> Transformer:
    model = Transformer.of(job)
    model.load_state_dict(load_file(job.weights))
    return model.eval().requires_grad_(False)


def export(job: Job, folder: Path) -> None:
    """Write the job's final weights, as 8-bit integers, into a new folder."""
    model, architecture = load_transformer(job), job.settings.architecture
    layers = architecture.encoder_layers, architecture.decoder_layers
    spec = TransformerSpec.from_config(layers, architecture.heads)
    spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = model.encoder_norm.eps
    weights = model.state_dict() | {EMBEDDING: model.table.detach()}
    for name, parts in layout(architecture):
        scope, _, key = name.rpartition("/")
        setattr(index_spec(spec, scope), key, np.concatenate([weights[p].numpy() for p in parts]))
    # CTranslate2 quantises in place, so tied weights must not share memory.
    spec.decoder.embeddings.weight = model.output_weight.numpy().copy()
    spec.decoder.projection.weight = model.output_weight.numpy().copy()
    for stack in (spec.encoder, spec.decoder):
        stack.position_encodings.encodings = model.positions.numpy()
    spec.register_source_vocabulary(job.vocabulary)
    spec.register_target_vocabulary(job.vocabulary[: job.output_size])
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir()
    spec.save(str(folder))
