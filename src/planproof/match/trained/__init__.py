"""A network trained to say which of a plan's steps a phrase means."""
