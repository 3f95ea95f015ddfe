import os
import platform
from pathlib import Path

from ..recipes.runs import save_results
from . import at_scale, inference, parts

figures = {
    **inference.against_peers(),
    **inference.accurate(),
    **inference.long_texts(),
    **inference.inside_the_pipeline(),
    **parts.training(),
    **parts.scaling(),
    **at_scale.start_up(),
    **at_scale.detect(),
}
cpu_info = Path("/proc/cpuinfo")
names = [line for line in cpu_info.open() if "model name" in line] if cpu_info.exists() else []
cpu = names[0].split(":")[1].strip() if names else platform.processor()
save_results("benchmark", {"cpu": cpu, "cores": os.cpu_count(), **figures})
