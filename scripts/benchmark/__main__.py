from ..recipes.runs import save_results
from . import at_scale, inference, parts
from .timing import machine

figures = {
    "systems": inference.against_peers(),
    "share_outside_encoder": inference.share_outside_encoder(),
    **parts.training(),
    **parts.scaling(),
    **at_scale.start_up(),
    "large_inputs": at_scale.large_inputs(),
}
save_results("benchmark", machine() | figures)
