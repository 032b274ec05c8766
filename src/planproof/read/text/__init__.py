"""Steps from Markdown and plain text, as chatbots and people write them."""
