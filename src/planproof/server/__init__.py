"""The board: a web page and its HTTP interface over `workflow` and `store`."""
