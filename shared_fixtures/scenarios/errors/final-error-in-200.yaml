about: >-
  The code inside says that it is final.
source: https://github.com/open-jarvis/OpenJarvis/issues/970
anyone: true
replies:
- body: {error: {code: 402, message: No credit is left.}}
expect: {error: http_status, mentions: ["402", No credit is left.]}
