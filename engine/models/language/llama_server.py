"""The child process that holds llama.cpp. It reads its options from standard input, and ends when that closes."""

import json
import os
import sys

import xllamacpp

SLOTS = 4  # answers that are written at once
CONTEXT_TOKENS = 4096  # shared by the slots
PROMPT_CACHE_MIB = 192  # the prompts' fixed beginnings, kept so that they are read only once


def serve(path: str, key: str, threads: int, on_gpu: bool) -> None:
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.api_keys = [key]
    params.ui = params.endpoint_slots = params.warmup = params.fit_params = False
    params.verbosity = 1  # errors only: the fuller levels can quote a prompt
    params.n_gpu_layers = 999 if on_gpu else 0
    params.n_ctx, params.n_parallel, params.kv_unified = CONTEXT_TOKENS, SLOTS, True
    params.n_batch = params.n_ubatch = 128
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    # The weights are repacked for the CPU, so a mapped file would be a second copy in memory.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    server = xllamacpp.Server(params)
    print(server.listening_address, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    serve(**json.loads(sys.stdin.readline()))
