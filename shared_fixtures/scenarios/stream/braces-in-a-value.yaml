about: >-
  A fragment ends in a brace that is only a part of a value, and the next repeats the id and the name.
  The call is not over.
mend: >-
  Begin a new call at a new id, and never because the arguments so far end in a brace.
modes: [stream]
protocols: [chat]
replies:
- {calls: [{arguments: {city: "{{{Paris}}}"}, may_fail: true}], quirks: [repeated_name], piece: 1}
- content: I do not know that city.
