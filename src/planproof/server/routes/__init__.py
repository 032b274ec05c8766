"""The routes under /api. Each parses, calls `workflow` or `store`, and renders."""
