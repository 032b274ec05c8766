"""From what `workflow` gives to the views."""
