#!/bin/sh
if grep -Eq -- ' (-f|--force)[ "]'; then
  echo "Use --force-with-lease." >&2
  exit 2
fi
