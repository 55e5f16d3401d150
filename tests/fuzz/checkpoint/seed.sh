#!/usr/bin/env bash
# One start for each kind of input: one column, the same in an uncompressed zstd frame, and one edit.
set -euo pipefail
contents='SHOALCKP\1\0\0\0\1\0\0\0x\0\0\1\0\0\0\1\0\0\0\7'
printf '%b' "C${contents//\\/\\0}" >"$1/contents"
printf '%b' 'F\x28\xb5\x2f\xfd\x20\x1c\xe1\x00\x00' "${contents//\\/\\0}" >"$1/file"
printf '%b' 'E\x20\x00\x10\x00\x00\x01\x00\x00\x00' >"$1/edit"
