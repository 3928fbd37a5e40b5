# One of our agents, given the hosted tool: with_triloop.sh LAUNCHER PROTOCOL [--stream] QUESTION
launcher=$1 protocol=$2
shift 2
exec sh "$launcher" --config /dev/stdin "$@" <<CONFIG
{
  "protocol": "$protocol",
  "max_steps": 10,
  "tools": [{
    "name": "get_current_weather",
    "description": "Get today's weather in one city.",
    "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
    "url": "$LOOPCHECK_TOOL_URL"
  }]
}
CONFIG
