about: >-
  Requests within the burst do not wait. A wait here would be ten minutes.
modes: [plain]
config: {requests_per_minute: 0.1, request_burst: 2}
replies:
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
