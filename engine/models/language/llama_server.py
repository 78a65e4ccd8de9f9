"""The child process that holds llama.cpp. It reads its options from standard input, and ends when that closes."""

import json
import os
import sys

import xllamacpp

TOKENS_A_STEP = 64  # a call can be broken off only between steps
NICENESS = 5  # the event loop and the small models, whose work is brief, get the cores first


def serve(path: str, key: str, threads: int, on_gpu: bool, slots: int, tokens: int, saves: str) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold members' text
    cpu = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_CPU
    accelerator = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_ACCEL  # a library for the CPU, such as BLAS
    gpus = [one["name"] for one in xllamacpp.get_device_info() if on_gpu and one["type"] not in (cpu, accelerator)]
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.api_keys = [key]
    params.ui = params.endpoint_slots = params.warmup = params.fit_params = False
    params.verbosity = 1  # errors only: the fuller levels can quote a prompt
    params.n_gpu_layers = 999 if gpus else 0
    params.n_ctx, params.n_parallel, params.kv_unified = tokens, slots, True
    params.n_batch = params.n_ubatch = 512 if gpus else TOKENS_A_STEP
    params.cache_ram_mib, params.cache_idle_slots, params.slot_save_path = 0, False, saves  # see preambles.py
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    # The weights are repacked for the CPU, so a mapped file would be a second copy in memory.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    server = xllamacpp.Server(params)
    print(json.dumps({"address": server.listening_address, "device": ", ".join(gpus) or "cpu"}), flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # nobody reads the pipe from here on, and a full one would block
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    serve(**json.loads(sys.stdin.readline()))
