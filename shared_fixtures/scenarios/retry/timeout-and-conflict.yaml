about: >-
  So are 408 and 409.
anyone: true
replies:
- {status: 408, body: {error: {message: The request timed out.}}}
- {status: 409, body: {error: {message: Another request holds the lock.}}}
- content: Yes, take an umbrella.
