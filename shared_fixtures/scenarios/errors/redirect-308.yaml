about: >-
  A 308 is not followed, since that would take the key along.
source: https://github.com/zenodo/zenodo/issues/1817
replies:
- {status: 308, headers: {Location: /elsewhere}}
expect: {error: http_status, mentions: [redirects to /elsewhere]}
