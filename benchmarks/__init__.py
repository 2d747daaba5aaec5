"""Run them all with: python -m benchmarks. docs/performance.md has the methods and figures."""
