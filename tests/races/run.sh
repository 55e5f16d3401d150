#!/usr/bin/env bash
# Runs shoald's threads under ThreadSanitizer. The unit tests cannot do this, since Criterion aborts under it.
set -euo pipefail
# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/../prepare.sh"
deploy/install-packages.sh build test
install_npm_packages tests
build_preset thread-sanitize
SHOAL_BIN=build-thread-sanitize/bin exec node --test --test-reporter=spec tests/races/threads.test.mjs
