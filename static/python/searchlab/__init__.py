"""Runs users' problems, heuristics and searches at the request of Searchlab's engine, in `src/worker/`."""
