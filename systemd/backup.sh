#!/bin/sh
# Backs the diary up into the current folder. Only once that has worked do the oldest copies go.
set -e
# A box whose desk has never started has no diary. Once there has been a backup, a missing diary is a failure.
set -- nightly-*.sqlite
if [ -e "$1" ]; then set --; else set -- --missing-ok; fi
frontdesk bookings backup "nightly-$(date -u +%FT%H%M%SZ).sqlite" "$@"
printf '%s\n' nightly-*.sqlite | head -n -30 | xargs -r -d '\n' rm
printf '%s\n' upgrade-*.sqlite | head -n -5 | xargs -r -d '\n' rm
