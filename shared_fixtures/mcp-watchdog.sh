# Ends a process group once standard input closes, as it does however the agent ends:
# sh -c THIS sh GROUP. The group has a second to leave by itself, and another after SIGTERM.
read -r nothing
for signal in TERM KILL; do
  for tenth in 1 2 3 4 5 6 7 8 9 10; do
    kill -s 0 -- "-$1" || exit
    command -p sleep 0.1
  done
  kill -s "$signal" -- "-$1"
done 2>/dev/null
