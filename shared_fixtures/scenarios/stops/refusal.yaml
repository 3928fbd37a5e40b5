about: >-
  The model refuses in the field meant for it. Calls beside a refusal do not run.
replies:
- message: {refusal: I cannot help with that.}
  calls: [{arguments: {city: Paris}}]
expect: {stop: refused}
