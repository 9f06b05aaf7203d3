# shellcheck shell=sh
# Prints the file of the step that comes on standard input.
step_file() {
  sed -n 's/.*"file_path": *"\([^"]*\)".*/\1/p'
}
