"""The shapes that cross the wire. `web/openapi.json` is made from them: add, but rename nothing."""
