# The bug hunt: seeded bugs of loopcheck's mutants.yaml, in the order of BUG. The easiest come first.
python:
- result-with-the-wrong-id
- only-the-first-call-answered
- each-call-answered-twice
- result-sent-as-an-object
- assistant-message-not-kept
- last-n-messages
- broken-arguments-sent-back
- empty-list-of-calls-sent-back
- invented-name-sent-back
- half-a-character-sent-back
- calls-run-one-by-one
- cut-stream-taken-for-whole
- retry-after-ignored
- every-error-retried
- key-repeated-in-an-answer
- temperature-0-dropped
- same-request-after-overflow
- turn-left-open
clojure:
- results-in-reverse-order
- empty-id-counts-as-true
- second-json-value-ignored
- signature-dropped
- missing-index-taken-for-0
- finish-stop-ends-the-loop
- every-tool-retried
elixir:
- empty-list-counts-as-true
- empty-reply-stored
- system-message-left-out
- question-loses-its-chinese
- names-joined-in-a-stream
- cache-shared-across-roles
