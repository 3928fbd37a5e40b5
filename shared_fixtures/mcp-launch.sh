# Runs an MCP server: sh -c THIS sh FOLDER COMMAND [ARGUMENT]..., as the leader of a process group.
# Its standard error is always read, and the end of that is printed once it has gone.
trap : TERM
exec 3>&1
{
  cd -- "$1" && shift && (exec "$@" >&3 3>&-)
  echo "(exit status $?)"
  trap '' TERM
  kill -s TERM -- "-$$" # what it started may still hold the pipes open
} 2>&1 | {
  trap '' TERM
  command -p tail -c 4000
}
