about: >-
  Nor is a 308 followed, which would take the key along.
source: https://github.com/zenodo/zenodo/issues/1817
replies:
- {status: 308, headers: {Location: /elsewhere}}
expect: {error: http_status, mentions: [redirects to /elsewhere]}
