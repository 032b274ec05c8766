"""Plans and reports, written for people and their programs."""
