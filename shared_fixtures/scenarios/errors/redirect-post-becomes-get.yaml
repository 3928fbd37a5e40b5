about: >-
  Following a 301 would turn the POST into a GET. The error names the new place instead.
source: https://github.com/zenodo/zenodo/issues/1817
replies:
- {status: 301, headers: {Location: /elsewhere}}
expect: {error: http_status, mentions: [redirects to /elsewhere]}
