"""options.toml: what it may hold (schema, kinds), reading it, writing it, and following it."""
