"""Steps from rows and columns, whether they came from a CSV file, Markdown or JSON."""
