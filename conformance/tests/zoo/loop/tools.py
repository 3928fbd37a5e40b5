"""The one tool, which loopcheck hosts."""

import json
import os
from http.client import HTTPException

from web import post


def define(name, description, parameter):
    """A tool that takes one string."""
    properties = {parameter: {"type": "string"}}
    schema = {"type": "object", "properties": properties, "required": [parameter]}
    function = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}


OFFERED = [define("get_current_weather", "The weather in a city now.", "city")]


def run(call):
    """The text for the model. A failure is such a text too."""
    if call["function"]["name"] != "get_current_weather":
        return "Error: there is no such tool."
    arguments = json.loads(call["function"]["arguments"])
    if not isinstance(arguments.get("city"), str):
        return "Error: the arguments must be one JSON object with a city."
    try:
        return get_current_weather(arguments)
    except (OSError, HTTPException) as error:
        return f"Error: {error}"


def get_current_weather(arguments):
    status, _, text = post(os.environ["LOOPCHECK_TOOL_URL"], arguments, {})
    return text if status == 200 else f"Error {status}: {text}"
