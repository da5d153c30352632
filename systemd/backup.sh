#!/bin/sh
# Backs the diary up into the current folder. Only once that has worked do the oldest copies go.
set -e
frontdesk bookings backup "nightly-$(date -u +%FT%H%M%SZ).sqlite"
printf '%s\n' nightly-*.sqlite | head -n -30 | xargs -r -d '\n' rm
printf '%s\n' upgrade-*.sqlite | head -n -5 | xargs -r -d '\n' rm
