"""Joey NMT with the same network, data and batch size as `iu-train translator`'s defaults."""

import json
import re
from pathlib import Path
from statistics import mean

from tests.benchmarks.timing import PEERS, WORK, shell

# Enough for its translations to be of a real length, which is what decoding time depends on.
STEPS = 250


def configure(steps: int = STEPS) -> None:
    def side(language: str) -> dict[str, object]:
        return {"lang": language, "level": "word", "max_length": 200, "voc_limit": 5000}

    def stack(layers: int) -> dict[str, object]:
        sizes = {"hidden_size": 192, "ff_size": 768, "num_heads": 4, "num_layers": layers}
        embeddings = {"embedding_dim": 192, "scale": True}
        return sizes | {
            "type": "transformer",
            "embeddings": embeddings,
            "dropout": 0.1,
            "layer_norm": "pre",
        }

    settings = {
        "name": "bench",
        "joeynmt_version": "2.3.0",
        "model_dir": "joey",
        "use_cuda": False,
        "data": {
            "train": "pieces",
            "dev": "few",
            "dataset_type": "plain",
            "src": side("iu"),
            "trg": side("en"),
        },
        "testing": {
            "beam_size": 4,
            "batch_size": 512,
            "batch_type": "token",
            "max_output_length": 60,
            "eval_metrics": ["bleu"],
        },
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.002,
            "scheduling": "warmupinversesquareroot",
            "learning_rate_warmup": 100,
            "label_smoothing": 0.1,
            "batch_type": "token",
            "batch_size": 3000,
            "normalization": "tokens",
            "updates": steps,
            "logging_freq": steps // 5,
            "validation_freq": steps,
            "overwrite": True,
        },
        "model": {"tied_softmax": True, "encoder": stack(3), "decoder": stack(2)},
    }
    # JSON is YAML.
    (WORK / "joey.yaml").write_text(json.dumps(settings))


def training_speed() -> float:
    """Target tokens a second, as Joey NMT logs them."""
    shell(f"{PEERS}/bin/python -m joeynmt train joey.yaml --skip-test")
    log = Path(WORK / "joey/train.log").read_text()
    return mean(map(float, re.findall(r"Tokens per Sec: +(\d+)", log)))


# Its checkpoints are pickles, and this one was made a moment ago.
TRANSLATE = f"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1 {PEERS}/bin/python -m joeynmt translate joey.yaml"
