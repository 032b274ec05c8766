"""The board's server: an HTTP interface to `workflow` and `store`, and the page that uses it."""
