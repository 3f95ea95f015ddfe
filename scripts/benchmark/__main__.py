import os
import platform
from pathlib import Path

from ..recipes.runs import save_results
from . import at_scale, inference, parts

figures = {
    "systems": inference.against_peers(),
    "share_outside_encoder": inference.share_outside_encoder(),
    **parts.training(),
    **parts.scaling(),
    **at_scale.start_up(),
    "large_inputs": at_scale.large_inputs(),
}
cpu_info = Path("/proc/cpuinfo")
names = [line for line in cpu_info.open() if "model name" in line] if cpu_info.exists() else []
cpu = names[0].split(":")[1].strip() if names else platform.processor()
save_results("benchmark", {"cpu": cpu, "cores": os.cpu_count(), **figures})
