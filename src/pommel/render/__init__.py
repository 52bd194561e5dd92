"""Results as text, Markdown, CSV, charts and macros."""
