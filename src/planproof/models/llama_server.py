"""The child process that runs llama.cpp: settings in, its address out, until its input closes."""

import json
import os
import sys

# Room for the longest prompt and draft. Each 1,024 tokens cost the embedded model 200 MB.
CONTEXT_TOKENS = 4096


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    # llama.cpp writes to standard output, which is our line to the parent.
    parent = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = settings["file"]
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [settings["key"]]
    params.ui = False
    params.endpoint_slots = False
    params.n_ctx = CONTEXT_TOKENS
    params.n_parallel = 1
    # Old prompts would otherwise be kept, up to 8 GB of them.
    params.cache_ram_mib = 0
    # By default a presence penalty forgets all but the last 64 tokens.
    params.sampling.penalty_last_n = CONTEXT_TOKENS
    params.warmup = False
    server = xllamacpp.Server(params)
    print(server.listening_address, file=parent, flush=True)

    # The pipe closes however the parent ends, so no server is ever left behind.
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
