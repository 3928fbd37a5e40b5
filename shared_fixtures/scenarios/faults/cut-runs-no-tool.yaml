about: >-
  A call from a reply that broke off never runs, whichever way it broke.
source: https://github.com/lidge-jun/opencodex/issues/2156
config: {retries: 4}
tools:
  pay: {runs: [{try: 5}]}
replies:
- {calls: [{name: pay, arguments: {try: 1}}], breaks: close}
- {calls: [{name: pay, arguments: {try: 2}}], breaks: drop}
- {calls: [{name: pay, arguments: {try: 3}}], breaks: error}
- {calls: [{name: pay, arguments: {try: 4}}], breaks: garbage}
- calls: [{name: pay, arguments: {try: 5}}]
- content: Yes, take an umbrella.
