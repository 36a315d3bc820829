#!/bin/sh
exec node "$(dirname "$0")/.pilas-grade/start.mjs" "$@"
