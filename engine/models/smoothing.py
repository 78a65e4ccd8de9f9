"""Evening out a language model's activations, so that rounding them to int8 loses less (SmoothQuant, Xiao et al.).

A few channels run far larger than the rest, which then round to nothing, and the model writes broken sentences. Each
channel is divided by a scale, and the weights that read it are multiplied by the same, so the outputs do not change.
"""

from typing import Any

import torch

LAID_OUT_LIKE_LLAMA = ("llama", "mistral", "qwen2")
SHIFTED = 0.75  # the share of a channel's excess that moves into the weights


@torch.no_grad()
def smooth(model: Any, sample: list[int]) -> None:
    """`sample` must open as real prompts do, since the first token has the largest activations of all."""
    if model.config.model_type not in LAID_OUT_LIKE_LLAMA:
        return
    readers_of = {}
    for layer in model.model.layers:
        attention, mlp = layer.self_attn, layer.mlp
        readers_of[layer.input_layernorm] = [attention.q_proj, attention.k_proj, attention.v_proj]
        readers_of[layer.post_attention_layernorm] = [mlp.gate_proj, mlp.up_proj]
        readers_of[mlp.up_proj] = [mlp.down_proj]
    peaks = {}

    def record(reader: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        peaks[reader] = inputs[0][0].abs().amax(0).float().clamp(min=1e-5)

    hooks = [readers[0].register_forward_pre_hook(record) for readers in readers_of.values()]
    model.model(torch.tensor([sample]))
    for hook in hooks:
        hook.remove()
    for source, readers in readers_of.items():
        weights = torch.cat([reader.weight for reader in readers]).abs().amax(0).float().clamp(min=1e-5)
        scale = peaks[readers[0]] ** SHIFTED / weights ** (1 - SHIFTED)
        scale = (scale / scale.median()).log2().round().exp2()  # powers of two, which half precision applies exactly
        for reader in readers:
            reader.weight *= scale
        source.weight /= scale if source.weight.dim() == 1 else scale[:, None]
