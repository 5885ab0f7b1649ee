"""The processes that `torchrun` starts to train one network. Without it, a team of one."""

import os

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel


class Team:
    def __init__(self) -> None:
        self.rank, self.size = int(os.getenv("RANK", 0)), int(os.getenv("WORLD_SIZE", 1))
        self.device = torch.device("cpu")
        if torch.cuda.is_available():
            self.device = torch.device("cuda", int(os.getenv("LOCAL_RANK", 0)))
            torch.cuda.set_device(self.device)
        if self.size > 1:
            distributed.init_process_group("nccl" if self.device.type == "cuda" else "gloo")

    @property
    def leads(self) -> bool:
        """The leader alone writes files and messages."""
        return not self.rank

    def share(self, module: nn.Module) -> nn.Module:
        """A module whose gradients are averaged over the team."""
        if self.size == 1:
            return module
        return DistributedDataParallel(module, broadcast_buffers=False)

    def agree(self, *values: float) -> list[float]:
        """The leader's values, so that all decide alike though their clocks differ."""
        if self.size == 1:
            return list(values)
        shared = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.broadcast(shared, 0)
        return shared.tolist()

    def disband(self) -> None:
        if self.size > 1:
            distributed.destroy_process_group()
