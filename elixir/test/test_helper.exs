suite? = File.dir?("../../shared/json-schema-suite")
if not suite?, do: IO.puts("Skipped: the JSON Schema Test Suite is not beside the checkout.")
ExUnit.start(capture_log: true, exclude: if(suite?, do: [], else: [:suite]))
