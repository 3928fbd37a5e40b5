about: >-
  A model with no reasoning rejects `include`, and a gateway does not know `store`.
source: https://github.com/OpenHands/software-agent-sdk/pull/1208
protocols: [responses]
replies:
- status: 400
  body: {error: {message: Encrypted content is not supported with this model.}}
  changes: {include: null}
- status: 400
  body: {error: {message: 'Unknown name "store": Cannot find field.'}}
  changes: {store: null}
- content: Yes, take an umbrella.
