about: >-
  Mistral's error is flat, and one of DeepSeek's came labelled as binary.
source: https://github.com/editor-code-assistant/eca/issues/233
replies:
- status: 400
  body: {object: error, message: The order is wrong., code: "3230"}
  content_type: application/octet-stream
expect: {error: http_status, mentions: ["400: The order is wrong."]}
