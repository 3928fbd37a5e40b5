about: >-
  Keep-alives come for ever. The deadline is for the whole attempt, not for each read.
source: https://github.com/dakrone/clj-http/issues/203
config: {timeout_s: 2, retries: 0}
replies:
- {endless: ": still working\n\n", drip_s: 0.1}
expect: {error: timeout}
