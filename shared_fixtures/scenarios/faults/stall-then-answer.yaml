about: >-
  The reply stalls half way. After the deadline, another attempt works.
config: {timeout_s: 2}
replies:
- {content: "You will not need an", breaks: hang}
- content: Yes, take an umbrella.
