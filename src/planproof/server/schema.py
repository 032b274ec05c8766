"""python -m planproof.server.schema > web/openapi.json"""

from __future__ import annotations

import json

from planproof.server.app import create_app


def openapi() -> str:
    return json.dumps(create_app(None).openapi(), indent=1)


if __name__ == "__main__":
    print(openapi())
