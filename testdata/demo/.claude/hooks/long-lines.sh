#!/bin/sh
# shellcheck source=lib/event.sh
. "$(dirname "$0")/lib/event.sh"
file=$(step_file)
if [ -f "$file" ] && grep -q ".\{$((MAX_LINE + 1))\}" "$file"; then
  echo "$file has lines over $MAX_LINE characters." >&2
  exit 2
fi
