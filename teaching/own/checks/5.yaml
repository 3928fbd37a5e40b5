title: Retries
checks:
  tries again after a failure that may not last:
    about: >-
      The first request gets a 503. The second gets no reply at all, and then a 500. Each works in
      the end.
    mend: >-
      After a status of 500 or more, or a lost connection, send the same request again. Wait 0.5 s
      before the second attempt and 1 s before the third. Each request has three attempts of its own.
      An error's body may not be JSON.
    notes: {shopping.txt: "<a> eggs\n"}
    question: What do I need to buy?
    replies:
    - {status: 503, body: {error: {message: The server is overloaded.}}, wait_s: 0.5}
    - calls: [{name: read_note, arguments: {name: shopping.txt}, gives: shopping.txt}]
    - {breaks: reset, wait_s: 0.5}
    - {status: 500, body: <html>Internal Server Error</html>, content_type: text/html, wait_s: 1}
    - content: You need <a> eggs.
  waits as long as the server asks:
    about: "The server replies with 429, and the header `Retry-After: 3`."
    mend: After a 429, wait for the seconds in the header Retry-After, and then try again.
    question: Are you there?
    replies:
    - {status: 429, headers: {Retry-After: "3"}, body: {error: {message: Too many requests.}}}
    - content: Yes, after <a> others.
  gives up after three attempts:
    about: The server fails every time.
    mend: >-
      Make three attempts in all. Then print the body of the last reply on standard error, and exit
      with the status 1. If your HTTP library retries by itself, turn that off.
    question: Are you there?
    replies:
    - {times: 3, status: 502, body: {error: {message: Gateway <a> is down.}}}
    expect: {stop: error, mentions: [Gateway <a> is down.]}
  does not try again when that cannot help:
    about: The server replies with 401, which means that the key is wrong.
    mend: >-
      Try again only after 429, a status of 500 or more, or a lost connection. After any other error,
      print the body of the reply on standard error, and exit with the status 1.
    question: Are you there?
    replies:
    - {status: 401, body: {error: {message: The key of account <a> has expired.}}}
    expect: {stop: error, mentions: [The key of account <a> has expired.]}
