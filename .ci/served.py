"""Fails unless the `planproof` on the path serves the board with every file that its page names."""

import re
import subprocess
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
command = ["planproof", "serve", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = next(
            found[0] for line in server.stdout or () if (found := re.search(r"http://\S+\d", line))
        )
        page = fetch(address, timeout=60).read().decode()
        assets = re.findall(r'(?:src|href)="(/assets/[^"]+)"', page)
        assert assets, page
        for path in [*assets, "/api/examples"]:
            assert fetch(urljoin(address, path), timeout=60).read(), path
    finally:
        server.terminate()
print("The installed wheel serves the board.")
