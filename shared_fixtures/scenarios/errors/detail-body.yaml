about: >-
  FastAPI gateways say "detail", which can be a list.
source: https://github.com/getkimchi/kimchi/issues/794
replies:
- {status: 422, body: {detail: [{msg: Field required}]}}
expect: {error: http_status, mentions: [Field required]}
