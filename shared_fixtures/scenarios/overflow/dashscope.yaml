about: >-
  DashScope reports a context overflow as a range of input lengths.
source: https://github.com/anomalyco/opencode/pull/45834
modes: [plain]
replies:
- status: 400
  body: {error: {code: invalid_parameter_error, message: "Range of input length is 1 to 30720."}}
expect: {error: context_overflow}
