#!/usr/bin/env bash
# Writes the openings of some real streams into a folder.
set -euo pipefail
SHOAL_BIN=build-fuzz/bin node tests/fuzz/frame/seed.mjs "$1"
