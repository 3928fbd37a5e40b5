title: Streaming
checks:
  shows the text as it comes:
    about: The mock sends the first words, and sends the rest only when you have printed those.
      Meanwhile it sends comment lines.
    mend: >-
      Read the reply line by line as it arrives, and not all at once. Skip each line that does not
      begin with "data:". Print each piece of "content" with no line break after it, and flush.
    question: Tell me a story.
    replies:
    - {content: Once upon a time there were <a> umbrellas., waits: true}
  joins the fragments of two calls:
    about: Two calls come in fragments, and the fragments of the two take turns.
    mend: >-
      Keep one call for each "index". Take its id and name from its first fragment, and add the
      "arguments" of every fragment to the end of that call's string. Parse only when all have come.
    notes: {monday.txt: "Dentist, room <a>\n", tuesday.txt: "Train <b> to Lyon\n"}
    question: What do I have on Monday and Tuesday?
    replies:
    - quirks: [interleaved]
      calls:
      - {name: read_note, arguments: {name: monday.txt}, gives: monday.txt}
      - {name: read_note, arguments: {name: tuesday.txt}, gives: tuesday.txt}
    - content: The dentist, and then a train. That is plan <c>.
  reads events however they are cut up:
    about: >-
      The bytes come seven at a time, so lines and characters are split. There are comment lines,
      lines end in \r\n, and some chunks have no choice or no delta.
    mend: >-
      Collect bytes until a line is whole, and decode it as UTF-8 only then. Skip each line that does
      not begin with "data:", and each chunk that has no choice or no delta.
    question: 今天需要带伞吗
    replies:
    - content: 需要，今天的降雨概率很高，请带上雨伞 ☔ <a>
      piece: 12
      bytes_at_a_time: 7
      quirks: [comments, crlf, filter_chunks]
  tries again when a stream breaks off:
    about: >-
      One stream ends after a whole call, but with no finish reason. The next loses its connection
      after some text. The third is whole.
    mend: >-
      A stream that ends without a finish reason is a failed attempt. Keep nothing of it, end the
      line that you were printing, and send the same request again. Reading a broken stream can throw
      an error: catch that too.
    notes: {shopping.txt: "<a> eggs\n"}
    question: What do I need to buy?
    replies:
    - {calls: [{name: read_note, arguments: {name: shopping.txt}}], breaks: close}
    - {content: You need nothing but, breaks: drop, drip_s: 0.01}
    - content: You need <b> eggs.
