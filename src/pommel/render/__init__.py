"""Results as Markdown, CSV, charts and macros."""
