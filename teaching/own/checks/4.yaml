title: Failing tools
checks:
  tells the model that a note is missing:
    about: The model asks for a note that does not exist, together with one that does.
    mend: >-
      Catch the failure of each call by itself. Send "Error:", the note's name and the reason as that
      call's result, and go on with the loop.
    notes: {shopping.txt: "<a> eggs\n"}
    question: What do I need to buy?
    replies:
    - calls:
      - {name: read_note, arguments: {name: groceries-<b>.txt}, fails: groceries-<b>.txt}
      - {name: read_note, arguments: {name: shopping.txt}, gives: shopping.txt}
    - content: You need <a> eggs.
  tells the model that a tool does not exist:
    about: The model calls a tool that your program does not have.
    mend: >-
      Look at the call's name before you run anything. Answer an unknown one with "Error:" and that
      name, and go on with the loop.
    notes: {shopping.txt: "<a> eggs\n"}
    question: Please shred my shopping list.
    replies:
    - calls: [{name: shred_note, arguments: {name: shopping.txt}, fails: shred_note}]
    - content: I cannot shred list <b>.
  tells the model that an argument is wrong:
    about: One call lacks the argument "name", and in another it is a number.
    mend: >-
      Before you run read_note, check that "name" is there and is a string. If not, answer with
      "Error:" and the word name, and go on with the loop.
    notes: {shopping.txt: "<a> eggs\n", "7": "Seven is <b>\n"}
    question: What do I need to buy?
    replies:
    - calls:
      - {name: read_note, arguments: {file: shopping.txt}, fails: name}
      - {name: read_note, arguments: {name: 7}, fails: name}
    - calls: [{name: read_note, arguments: {name: shopping.txt}, gives: shopping.txt}]
    - content: You need <a> eggs.
  gets past arguments that are not a JSON object:
    about: The arguments of one call are broken JSON, those of another are a list, and a third's are null.
    mend: >-
      If the arguments do not parse as a JSON object, put the string "{}" in their place in the
      model's message. Answer that call with "Error:" and a reason, and go on with the loop.
    notes: {shopping.txt: "<a> eggs\n"}
    question: What do I need to buy?
    replies:
    - calls:
      - {name: read_note, arguments: {name: shopping.txt}, spelled: cut, fails: ""}
      - {name: read_note, text: '["shopping.txt"]', fails: ""}
      - {name: read_note, text: "null", fails: ""}
    - calls: [{name: read_note, arguments: {name: shopping.txt}, gives: shopping.txt}]
    - content: You need <a> eggs.
