#!/bin/sh
# shellcheck source=lib/event.sh
. "$(dirname "$0")/lib/event.sh"
case $(step_file) in
  "$CLAUDE_PROJECT_DIR"/migrations/*)
    echo "Migrations are never edited: add a new one." >&2
    exit 2
    ;;
esac
